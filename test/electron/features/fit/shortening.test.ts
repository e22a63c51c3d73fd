import { expect, test } from 'vitest'
import { createBackendWithModel } from '../../../support/backend-with-model.ts'

const FILLER = ' It supports many options and formats of every size.'.repeat(6)
const SKILLS = {
  meals: `Plans a menu.${FILLER}`,
  notes: `Writes minutes.${FILLER} Handles an agenda too.`,
  trips: `Books a hotel.${FILLER}`,
  sql: 'Writes SQL.',
}
const scope = { agentId: 'claude-code' }

/** Selects the skill whose description contains the request, and rewrites every description to one sentence. */
const respond = ({ request, skills }) =>
  skills.length > 0
    ? (skills.find(({ description }) => description.includes(request))?.name ?? null)
    : { text: 'Is short.' }

async function createFixture() {
  const backend = await createBackendWithModel(SKILLS, respond)
  await backend.addTriggers('meals', 'menu')
  await backend.addTriggers('notes', 'minutes', 'agenda')
  const candidates = (await backend.invokeRequest('listShorteningCandidates', scope)).toSorted((a, b) =>
    a.name.localeCompare(b.name),
  )
  return { ...backend, drafts: candidates.map(({ skillId, before, after }) => ({ skillId, before, after })) }
}

test('a shorter description passes only on measured tests that trigger its skill', async () => {
  const { invokeRequest, drafts, server } = await createFixture()
  const getChecks = async (checkedDrafts) =>
    (await invokeRequest('runShorteningTask', { ...scope, task: 'check', drafts: checkedDrafts })).results.map(
      ({ check }) => check,
    )
  expect(await getChecks(drafts)).toEqual([
    { status: 'passed', count: 1 },
    { status: 'regressed', query: 'agenda' },
    { status: 'no-evidence' },
  ])
  server.script = () => ({ status: 401, body: {} })
  expect(await getChecks([{ ...drafts[0], after: 'A menu.' }])).toEqual([{ status: 'not-measured' }])
})

test('rewrites are applied as one change that can be undone, unless a description was edited meanwhile', async () => {
  const { invokeRequest, applyRequest, drafts, environment, saveDescription } = await createFixture()
  const { results } = await invokeRequest('runShorteningTask', { ...scope, task: 'rewrite', drafts })
  const rewrites = drafts.map((draft, index) => ({ ...draft, after: results[index].after }))
  const undoChange = await applyRequest('previewShorterDescriptions', { drafts: rewrites })
  expect(environment.read('.claude/skills/trips/SKILL.md')).toMatch(/description: "?Is short\./)
  await undoChange()
  expect(environment.read('.claude/skills/trips/SKILL.md')).toContain(SKILLS.trips)

  saveDescription('meals', 'Edited elsewhere.')
  await expect(invokeRequest('previewShorterDescriptions', { drafts: rewrites })).rejects.toThrow('shorten.outdated')
})
