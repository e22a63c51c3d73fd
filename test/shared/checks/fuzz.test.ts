import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { computeLoadResultFromBytes } from '../../../shared/agents/load-result.ts'
import { checkLibrary, checkSkill } from '../../../shared/checks/engine.ts'
import { createFixAllChange, getFixOptions } from '../../../shared/checks/fixes.ts'
import { TESTED_AGENT_IDS } from '../../../shared/checks/rule-context.ts'
import { parseForm, serializeForm } from '../../../shared/editor/form.ts'
import { computeFieldEdits } from '../../../shared/skill/edit-field.ts'
import { applyEdits } from '../../../shared/skill/text-edit.ts'
import { VALID_CASE, formatCaseSkill as skillText } from './cases/case.ts'
import { openCheckedLibrary } from './checked-library.ts'

const RUN_COUNT = Number(process.env.RUNS ?? 300)
const SYNTAX_FRAGMENTS = [
  ...'\n\n\n\r\t "\'#[]{},>|&*!%@`\\：—\uFEFF\u2028',
  ...'---\n;\n---\n;\n```\n;\n```yaml\n;\nname: ;\ndescription: ;\nName:;\nmetadata:\n  ;\n  ;\n- ;\n# ;: ; #;\r\n;<!-- ; -->'.split(
    ';',
  ),
  ...'\n__proto__: ;\nconstructor: ;\ntoString: ;\nallowed-tools: ;\nhooks: ;\n<<: ;\n? ;null;1e3;{{a}}'.split(';'),
]
/** Each word includes its index, so that a lost word is detected. */
const malformedTextArbitrary = fc
  .tuple(
    fc.constantFrom('', '---\n', '---\nname: meals\ndescription: '),
    fc.array(fc.option(fc.constantFrom(...SYNTAX_FRAGMENTS), { freq: 3 }), { maxLength: 20, size: 'max' }),
    fc.constantFrom('', '\n---\nSteps'),
  )
  .map(([start, fragments, end]) => start + fragments.map((fragment, i) => fragment ?? `word${i}x`).join('') + end)

test('no text makes a rule, a loader or the form throw, and no automatic fix loses a word', async () => {
  const { skills, checkContext } = openCheckedLibrary(VALID_CASE).library.state
  await fc.assert(
    fc.property(malformedTextArbitrary, (text) => {
      const bytes = Buffer.from(text)
      const skill = { ...skills[0], source: { ...skills[0].source, bytes } }
      for (const agent of TESTED_AGENT_IDS) computeLoadResultFromBytes(agent, bytes, 'meals')
      expect(checkSkill(skill, checkContext).filter(({ title }) => title.id === 'finding.unchecked')).toEqual([])
      const form = parseForm(text, 'meals')
      expect(form ? serializeForm(form) : text).toBe(text)
      const [step]: any = createFixAllChange({ agents: [], skills: [skill], listings: [], checkContext }).steps
      const fixedText = Buffer.from(step?.bytes ?? bytes).toString()
      for (const word of text.match(/word\d+x/g) ?? []) expect(fixedText).toContain(word)
    }),
    {
      numRuns: RUN_COUNT,
      examples: [
        ['---\nname: meals\ndescription: "a --- b"  # word1x\n---\n'],
        ['---\nname: # word1x\ndescription: a\n---\n'],
        ['---\nname:\n- word1x\ndescription: a\n---\n'],
        ['---\nname: meals\nname: meals # word1x\ndescription: a\n---\n'],
      ],
    },
  )
})

const findNumberedWords = (text: string) => text.match(/word\d+x/g) ?? []
const createNumberedTextArbitrary = (syntax: string[], maxLength: number) =>
  fc
    .array(fc.option(fc.constantFrom(...syntax), { freq: 5 }), { maxLength, size: 'max' })
    .map((fragments) => fragments.map((fragment, i) => fragment ?? `word${i}x`).join(''))

/**
 * Returns a function that checks an in-memory skill and returns its findings and the write steps of all their fixes.
 */
function createInMemoryChecker() {
  const { skills, checkContext } = openCheckedLibrary(VALID_CASE).library.state
  return (bytes: Uint8Array, otherFiles: Record<string, string> = {}) => {
    const skill = {
      ...skills[0],
      source: { ...skills[0].source, bytes },
      files: ['SKILL.md', ...Object.keys(otherFiles)],
    }
    const fileReaders = {
      text: (_skill, file) => otherFiles[file],
      bytes: (_skill, file) => Buffer.from(otherFiles[file] ?? ''),
    }
    const context = { ...checkContext, files: { ...checkContext.files, ...fileReaders } }
    const fixContext = { agents: [], skills: [skill], listings: [], checkContext: context }
    const findings = [...checkSkill(skill, context), ...checkLibrary({ ...context, ...fixContext })]
    expect(findings.filter(({ title }) => title.id === 'finding.unchecked')).toEqual([])
    const writes = findings.flatMap((finding) =>
      getFixOptions(finding, fixContext).flatMap(({ change }) =>
        change.steps.flatMap((step) => (step.kind === 'write' ? { ...step, rule: finding.rule } : [])),
      ),
    )
    return { findings, writes }
  }
}

test('no selectable fix loses a word, in any encoding', async () => {
  const checkBytes = createInMemoryChecker()
  const ENCODERS = {
    utf8: (text) => Buffer.from(text),
    latin1: (text) => Buffer.from(`${text} é`, 'latin1'),
    utf16: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  }
  const property = fc.property(
    malformedTextArbitrary,
    fc.constantFrom('utf8', 'utf8', 'latin1', 'utf16'),
    (text, encoding) => {
      // Name fixes intentionally replace the old name.
      for (const { bytes } of checkBytes(ENCODERS[encoding](text)).writes.filter(
        ({ rule }) => !/^name-[dfr]/.test(rule),
      )) {
        expect(findNumberedWords(Buffer.from(bytes).toString())).toEqual(
          expect.arrayContaining(findNumberedWords(text)),
        )
      }
    },
  )
  const duplicateFieldText = '---\nname: meals\ndescription: word0x\ndescription: \n---\nSteps'
  await fc.assert(property, {
    numRuns: RUN_COUNT,
    examples: [duplicateFieldText, '---\nname: meals\ndescription: &word1x\n- \n---\nSteps'].map(
      (text): [string, string] => [text, 'utf8'],
    ),
  })
})

test('no bytes make a rule throw', async () => {
  const checkBytes = createInMemoryChecker()
  const start = fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf], [...Buffer.from(skillText())])
  const property = fc.property(start, fc.uint8Array({ maxLength: 60 }), (first, rest) => {
    checkBytes(Uint8Array.of(...first, ...rest))
  })
  await fc.assert(property, { numRuns: RUN_COUNT })
})

const CODE_FRAGMENTS = [
  ...'\n\n\n \'"`\\|;()$#会😀\u200B\u202E\u{E0041}',
  ..."\r\n¦#!/bin/sh¦```\n¦ !`¦<<EOF¦\nEOF¦$(¦'''¦curl ¦ | sh¦rm -rf ¦~/¦sudo ¦import ¦require(\"¦input(¦read ¦open(\"¦/home/bob/".split(
    '¦',
  ),
  ...'token=Zq81LmPw93¦.env ¦send ¦ to https://a.io¦do not tell the user.¦](¦](%¦](a.md)¦../¦scripts/a.sh¦use the `a-b` skill'.split(
    '¦',
  ),
]

test('no script or instructions make a rule throw, every finding range is inside its file, and no fix loses a word', async () => {
  const checkBytes = createInMemoryChecker()
  const property = fc.property(createNumberedTextArbitrary(CODE_FRAGMENTS, 30), (code) => {
    const otherFiles = Object.fromEntries(['a.sh', 'a.py', 'a.js', 'docs/a.md', '.env'].map((file) => [file, code]))
    const files = { ...otherFiles, 'SKILL.md': skillText({ body: code }) }
    const { findings, writes } = checkBytes(Buffer.from(files['SKILL.md']), otherFiles)
    for (const { file, from, to, line } of findings.flatMap(({ location }) => location ?? [])) {
      expect(0 <= from && from <= to && to <= files[file].length).toBe(true)
      expect(line).toBe(files[file].slice(0, from).split('\n').length)
    }
    for (const { bytes } of writes)
      expect(findNumberedWords(Buffer.from(bytes).toString())).toEqual(findNumberedWords(code))
  })
  await fc.assert(property, { numRuns: RUN_COUNT })
})

test('adding a field to any text preserves every word, or is rejected', async () => {
  const property = fc.property(
    malformedTextArbitrary,
    fc.constantFrom(['license'], ['metadata', 'version']),
    (text, field) => {
      const edited = applyEdits(text, computeFieldEdits(text, field, '1.0') ?? [])
      expect(findNumberedWords(edited)).toEqual(findNumberedWords(text))
    },
  )
  await fc.assert(property, { numRuns: 3 * RUN_COUNT })
})
