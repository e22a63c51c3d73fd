import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { EVENT_ID, getScalarValue, parseEvents } from 'js-yaml'
import { getScalarSpan } from '../../shared/skill/flow-mapping.ts'
import { parseYaml } from '../../shared/skill/yaml.ts'
import { applyFormChange, parseForm, serializeForm } from '../../shared/editor/form.ts'
import { joinDescription } from '../../shared/editor/when-not.ts'
import { launchApp } from '../support/app.ts'
import { createTestBackend } from '../support/backend.ts'
import { createTestEnvironment, createSkillMarkdown } from '../support/environment.ts'
import { computeMedian, reportMetric } from './timing.ts'

const SECTION =
  '## Step\r\n\r\nRead the **whole** request, see `notes`, 然后整理要点。\r\n\r\n- one\r\n- two\r\n\r\n```sh\r\nls\r\n```\r\n\r\n'
const TYPED_TEXT = 'the quick brown fox jumps over the lazy dog, and then it does so again'
const KEY_PAUSE_MS = 80

/** Returns the renderer thread's CPU time per keystroke, sorted: handlers, layout, paint, drafts and parsing. */
async function measureKeystrokeCpuTimes(page, fieldName) {
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const getCpuTimeMs = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value * 1000
  await page.getByRole('textbox', { name: fieldName, exact: true }).focus()
  await page.keyboard.press('ControlOrMeta+End')
  await delay(2_000)
  const cpuTimes = []
  for (const key of TYPED_TEXT) {
    const before = await getCpuTimeMs()
    await page.keyboard.type(key)
    await delay(KEY_PAUSE_MS)
    cpuTimes.push((await getCpuTimeMs()) - before)
  }
  await session.detach()
  return cpuTimes.sort((a, b) => a - b)
}

export async function benchTyping() {
  const sizes = { 'kb-3': 3_000, 'kb-60': 60_000, 'kb-300': 300_000 }
  const environment = createTestEnvironment()
  for (const [name, bytes] of Object.entries(sizes)) {
    const body = SECTION.repeat(bytes / Buffer.byteLength(SECTION))
    environment.write({
      [`.claude/skills/${name}/SKILL.md`]: createSkillMarkdown(name, 'Use when timing the editor.', body),
    })
  }
  const { app, page, openSkill } = await launchApp(environment)
  try {
    for (const [name, bytes] of Object.entries(sizes)) {
      await openSkill(name, 'Edit')
      for (const [view, field] of [
        ['Form', 'When should the AI use this?'],
        ['Form', 'Instructions'],
        ['Whole file', 'SKILL.md'],
      ]) {
        await page.getByRole('radio', { name: view }).click()
        const cpuTimes = await measureKeystrokeCpuTimes(page, field)
        const percentile95 = cpuTimes[Math.floor(cpuTimes.length * 0.95)]
        reportMetric(
          `A key in ${field}, ${bytes / 1000} KB`,
          computeMedian(cpuTimes),
          'ms',
          `95th percentile ${percentile95.toFixed(1)} ms`,
        )
      }
    }
  } finally {
    await app.close()
    environment.remove()
  }
}

/** Returns the scalar event of the top-level `description` field, if `yaml` has one. */
function findDescriptionScalar(yaml) {
  const topLevelEvents = []
  let depth = 0
  for (const event of parseEvents(yaml, {})) {
    if (event.type === EVENT_ID.POP) depth--
    // Depth 2 is inside the document and its root mapping, where keys and values alternate.
    else if (depth === 2) topLevelEvents.push(event)
    if ([EVENT_ID.DOCUMENT, EVENT_ID.MAPPING, EVENT_ID.SEQUENCE].includes(event.type as any)) depth++
  }
  const isDescriptionKey = (event) => event.type === EVENT_ID.SCALAR && getScalarValue(yaml, event) === 'description'
  return topLevelEvents.find(
    (event, index) => index % 2 === 1 && event.type === EVENT_ID.SCALAR && isDescriptionKey(topLevelEvents[index - 1]),
  )
}

/** Splits `text` at the description's value, using parser events instead of the editor's line-based field search. */
function splitAtDescription(text) {
  const [, openingDelimiter, yaml = ''] = /^(\uFEFF?---[ \t]*\r?\n)([^]*?\n)---/.exec(text) ?? []
  const scalar = parseYaml(yaml).ok && findDescriptionScalar(yaml)
  if (!scalar) return undefined
  const { from, to } = getScalarSpan(scalar, openingDelimiter.length)
  return {
    surroundingText: [text.slice(0, from), text.slice(from + text.slice(from, to).trimEnd().length)],
    style: scalar.style,
    value: getScalarValue(yaml, scalar).trim(),
  }
}

/** Opens every skill in the form and saves it through the writer: first unchanged, then with a longer description. */
export async function benchSaving(environment) {
  const { services, invokeRequest, applyRequest, close } = createTestBackend(environment)
  const counts = { skills: 0, identical: 0, onlyValue: 0, sameStyle: 0 }
  for (const { id: skillId, path: directory, directoryName } of services.getLibrary().state.skills) {
    const file = 'SKILL.md'
    const readSkillFile = () => fs.readFileSync(path.join(directory, file))
    const original = readSkillFile()
    const { text: base } = (await invokeRequest('openFile', { skillId, file })).contents
    const form = base === undefined ? undefined : parseForm(base, directoryName)
    counts.skills++
    if (!form) {
      console.log(`  Not in the form: ${directoryName}`)
      continue
    }
    await applyRequest('previewSave', {
      skillId,
      file,
      base,
      text: serializeForm(applyFormChange(form, { when: form.when })),
    })
    if (readSkillFile().equals(original)) counts.identical++

    const edited = applyFormChange(form, { when: `Now also for plain requests. ${form.when}` })
    await applyRequest('previewSave', { skillId, file, base, text: serializeForm(edited) })
    const [before, after] = [original, readSkillFile()].map((bytes) => splitAtDescription(bytes.toString()))
    if (
      before &&
      isDeepStrictEqual(before.surroundingText, after?.surroundingText) &&
      after.value === joinDescription(edited)
    )
      counts.onlyValue++
    else console.log(`  ${before ? 'More than the value changed' : 'Not valid to begin with'}: ${directoryName}`)
    if (before && before.style === after?.style) counts.sameStyle++
  }
  await close()
  reportMetric('Skills', counts.skills, '')
  reportMetric('Byte for byte the same after a save', counts.identical, '')
  reportMetric('Only the value changed with the description', counts.onlyValue, '')
  reportMetric('Its quoting or block style was kept', counts.sameStyle, '')
}
