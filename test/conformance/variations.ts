import * as fc from 'fast-check'
import type { SkillSample } from './samples.ts'

/** The parts of a SKILL.md. `NAME` is a placeholder for the directory name, and `TEXT` for a sentence. */
const BASE_PARTS = {
  open: '---\n',
  name: 'name: NAME\n',
  description: 'description: TEXT\n',
  extra: '',
  close: '---\n',
  body: '# Steps\n\nDo the work.\n',
  save: 'utf8',
}

const SENTENCES = [
  'Plans meals for a week.',
  'Turns call notes into minutes',
  '整理会议纪要，列出待办事项。',
  'Checks SQL (any dialect), fast',
]

const toDescriptionLines = (...values: string[]) => values.map((value) => `description: ${value}\n`)
const toNameLines = (...values: string[]) => values.map((value) => `name: ${value}\n`)
const toLines = (...values: string[]) => values.map((value) => `${value}\n`)

/** Mutations of each part of `BASE_PARTS`. A later set contains kinds that the earlier sets lack. */
// prettier-ignore
export const MUTATION_SETS: Record<string, Partial<Record<keyof typeof BASE_PARTS, string[]>>> = {
  everyday: {
    open: ['--- \n', '---\t\n', '---\n\n', ' ---\n', '----\n', '---yaml\n', '\n\n---\n', '---\n# A comment\n', '+++\n', '---\n---\n'],
    name: [...toNameLines('"NAME"', "'NAME'", 'NAME   ', 'NAME # short', 'My NAME', 'NAME_v2.1', 'team:NAME', 'team/NAME', '-NAME',
      'NAME-é', '', '""', '[NAME]', '\n  NAME', '>\n  NAME', 'NAME (beta)', 'NAME & co'), '', 'name : NAME\n', '"name": NAME\n', 'title: NAME\n'],
    description: [...toDescriptionLines('"TEXT"', "'TEXT'", '"TEXT: with a colon"', 'TEXT Use when: asked', 'TEXT Triggers:', 'TEXT See http://a.b/c',
      'TEXT "quoted" inside', 'TEXT Say: "go", or \'stop\'', '"TEXT "inner" quotes"', '"TEXT \\"escaped\\""', '"TEXT C:\\Users\\me"', '"TEXT\\nNext line"',
      "'TEXT It''s fine'", '"TEXT', 'TEXT C# and F#', 'TEXT #tag: one', 'TEXT Use when: a #b', '*TEXT*', '**Bold** TEXT', '`code` TEXT', '@team TEXT', '% TEXT',
      '& TEXT', '!TEXT', '{TEXT}', '[TEXT]', '- TEXT', '? TEXT', '> TEXT', '| TEXT', '>-\n  TEXT\n  More.', '|-\n  TEXT\n\n  More.', '|+\n  TEXT\n', '>\n  TEXT\n\n  Use when: asked',
      '|\n  TEXT\n  - one\n  - two', '>\nTEXT', '\n  TEXT\n  More.', 'TEXT\n  Use when: asked', 'TEXT Use when: asked\n  and more', '"TEXT\n  More."', '"TEXT\nMore."',
      'TEXT --- and more', '|\n  TEXT\n  ---\n  More.', '42', 'true', 'null', '', '"   "', '2026-01-02', '\n  en: TEXT', 'TEXT 🎉', 'TEXT\twith a tab', 'TEXT   three spaces',
      '“TEXT”', 'TEXT 触发词：总结', '<TEXT>', 'TEXT '.repeat(44), '整理会议纪要'.repeat(100), '整理会议纪要'.repeat(180)), '', 'description:\tTEXT\n', ' description: TEXT\n', 'desc: TEXT\n'],
    extra: toLines('version: 1.0', 'tags: [a, b]', 'tags: [a, b', 'tags:\n- a\n- b', 'metadata:\n  author: me\n  version: 2', 'metadata: text', 'metadata: {"a": {"b": [1]}}', 'metadata:',
      'metadata:\n  note: a: b', 'allowed-tools: Read, Bash(git:*)', 'allowed-tools: [Read, Write]', 'allowed-tools:\n  - Read', 'allowed-tools: *', 'argument-hint: [file]', 'argument-hint: <a> [b]',
      'argument-hint: [a] [b]', 'license: MIT: see file', 'author: @me', 'version: 1\nversion: 2', 'disable-model-invocation: false', 'disable-model-invocation: "true"', 'disable-model-invocation: yes',
      'disable-model-invocation: True', 'user-invocable: false', 'paths: "src/**"', 'paths: **/*.ts', 'when_to_use: When: asked', 'when_to_use:\n  - a\n  - b', 'stray words', '# comment', 'a: &x 1\nb: *x', 'tags:\n\t- a'),
    close: ['--- \n', '----\n', '...\n', ' ---\n', '\n---\n', '--\n', '---# Title\n', '', '---'],
    body: ['', '\n\nFirst line.\nSecond line.\n\nNext.\n', '## Title\n\nText.\n\n---\n\nMore.\n', `${'Long line. '.repeat(30)}\n`],
    save: ['crlf', 'cr', 'bom', 'bom-crlf', 'utf16le', 'utf16be', 'latin1'],
  },
  unusual: {
    open: ['---\u00a0\n', '---\u3000\n', '\u200b---\n', '--- # header\n', '---YAML\n', '---json\n', '---\n%YAML 1.2\n', '———\n', '***\n', '---\n   \n', '\t---\n'],
    name: [...toNameLines('DIGITS', 'NAME\u00a0', '\u3000NAME', '“NAME”', '`NAME`', 'NAME,', 'NAME--x', 'NAME.', '技能NAME', '!!str NAME', '&n NAME', '|\n  NAME', 'NAME\n  more', 'NAME: sub',
      '~', '"NAME" # note', '<NAME>', '{{NAME}}', `NAME${'-long'.repeat(12)}`), 'name:\u00a0NAME\n', '- name: NAME\n', '**name**: NAME\n', 'name = "NAME"\n', 'name: old\nname: NAME\n', 'NAME: x\n'],
    description: [...toDescriptionLines('>2\n   TEXT', '| # note\n  TEXT', '|\n\tTEXT', '|\n    TEXT\n  Less.', '>+\n  TEXT', '|\n', '"TEXT" # note', '"TEXT".', "'TEXT' or 'so'", '"TEXT \\u00e9 \\x41"',
      '"TEXT \\d+"', '"TEXT \\\n  More."', "'TEXT\n\n  More.'", 'TEXT\n\n  More.', 'TEXT\n  # note\n  More.', 'TEXT\n  - one\n  - two', 'TEXT\n- one\n- two', 'TEXT\nUse when: asked',
      'TEXT\n\tMore.', '!!str TEXT', '&a TEXT', '*missing', '{a: TEXT}', '{{TEXT}}', '[TODO: TEXT]', '[a](b) TEXT', '# TEXT', ', TEXT', ': TEXT', '-TEXT', '= TEXT', 'TEXT:', 'TEXT at 10:30',
      '10:30', '1_000', 'yes', '~', '.inf', 'TEXT\u200bzero width', 'TEXT\u00a0#1', 'TEXT \u001b[1m', 'TEXT\u2028next', 'TEXT \\ back: slash', 'TEXT 👩‍💻 ✔️', 'TEXT $1 $& ${x}', 'TEXT </description>',
      'TEXT | a | b', "TEXT isn't: that", 'x'.repeat(1025), `TEXT ${'<b> '.repeat(200)}`), 'description:\u3000TEXT\n', 'description： TEXT\n', "'description': TEXT\n", '? description\n: TEXT\n', 'description:"TEXT"\n'],
    extra: toLines('triggers: [\n  a,\n  b\n]', 'metadata: {\n  "a": 1\n}', 'metadata:\n  description: inner', 'metadata:\n  name: inner', 'metadata: []', 'metadata:\n  a: 1\n   b: 2', 'metadata:\n    a: 1\n  b: 2',
      '<<: {a: 1}', 'x: !custom 1', 'x: !!binary aGk=', 'created: 2026-13-45', '1: one', '[a]: b', '作者: 我: 你', 'x_y: a: b', 'x-y: a: b', 'x2: @b', 'x: `a`', 'x: "a" "b"', 'x: %a', 'x: {a}', 'x: [a: b: c]',
      'tags:\n  - a: b: c', 'tags:\n  - @a', 'tags:\n  - "a\n  - b', 'tags: a\n  - b', 'tags:\n \t- a', '\t', 'allowed-tools: []', 'allowed-tools: ""', 'argument-hint: "[a]"', 'argument-hint: [a|b] <c>',
      'user-invocable: no', 'disable-model-invocation: 1', 'disable-model-invocation: TRUE', 'disable_model_invocation: true', 'paths: []', 'paths: ["**"]', 'paths:\n  - "*.md"', 'when-to-use: Asked', 'when_to_use: |\n  One.\n  Two.',
      'hooks:\n  Stop: none', 'context: fork', 'model: 4', '...', '# ---', '__proto__: x'),
    close: ['---\t\n', '---\u00a0\n', '--- end\n', '\t---\n', '---\n---\n', '———\n', '---\r\n', '...\n---\n'],
    body: ['```\ncode\n```\n', '\u0000\n', 'Title\n===\n', '---\nname: second\ndescription: Second.\n---\n', '   \n'],
    save: ['mixed', 'two-marks', 'utf16le-bare', 'indented', 'double-spaced', 'padded'],
  },
}

const ENCODERS = {
  utf8: (text) => Buffer.from(text),
  crlf: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  cr: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  bom: (text) => Buffer.from(`\uFEFF${text}`),
  'bom-crlf': (text) => ENCODERS.crlf(`\uFEFF${text}`),
  utf16le: (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  utf16be: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  mixed: (text) => Buffer.from(text.replace(/\n(.*\n)/g, '\r\n$1')),
  'two-marks': (text) => ENCODERS.bom(`\uFEFF${text}`),
  'utf16le-bare': (text) => Buffer.from(text, 'utf16le'),
  indented: (text) => Buffer.from(text.replace(/^(?!---)(?=.)/gm, '  ')),
  'double-spaced': (text) => Buffer.from(text.replaceAll('\n', '\n\n')),
  padded: (text) => Buffer.from(text.replaceAll('\n', '  \n')),
  latin1: (text) => Buffer.from(`${text.replace(/[^\0-\xFF]/g, 'ü')}Café\n`, 'latin1'),
}

type Mutation = [part: string, value: string]

const getMutations = (set: string): Mutation[] =>
  Object.entries(MUTATION_SETS[set]).flatMap(([part, values]) => values.map((value): Mutation => [part, value]))

function createSample(mutations: Mutation[], index: number): SkillSample {
  const directory = `v${10_000 + index}`
  const { save, ...parts } = { ...BASE_PARTS, ...Object.fromEntries(mutations) }
  const text = Object.values(parts)
    .join('')
    .replaceAll('NAME', directory)
    .replaceAll('DIGITS', directory.slice(1))
    .replaceAll('TEXT', SENTENCES[index % SENTENCES.length])
  return {
    directory,
    bytes: ENCODERS[save](text),
    kind: mutations.map(([part, value]) => `${part} ${JSON.stringify(value.slice(0, 70))}`).join(' + '),
  }
}

/** Returns one sample for each mutation in `set`. */
export const createSingleMutationSamples = (set: string) =>
  getMutations(set).map((mutation, index) => createSample([mutation], index))

const TYPO_INSERTIONS = [...':#"\'-[]{}|>*&!%@`,\\ \t\n', ': ', ' #', '\n\n', '\n  ', '：', '“', '\u00a0', '']

/** Generates seeded typos in the front matter of real skills: a character inserted, replaced or deleted. */
export async function generateTypoSamples(samples: SkillSample[], seed: number, count: number): Promise<SkillSample[]> {
  const typoArbitrary = fc.tuple(
    fc.nat(samples.length - 1),
    fc.nat(),
    fc.boolean(),
    fc.constantFrom(...TYPO_INSERTIONS),
    fc.nat(1),
  )
  const typos = await fc.sample(fc.noBias(typoArbitrary), { seed, numRuns: count })
  return typos.map(([sampleIndex, offsetSeed, isAtBoundary, insert, deleteCount], index) => {
    const directory = `v${10_000 + index}`
    const text = Buffer.from(samples[sampleIndex].bytes)
      .toString()
      .replace(/^name:.*/m, `name: ${directory}`)
      .slice(0, 6_000)
    const frontMatter = text.slice(0, text.indexOf('\n---', 4) + 4)
    // Half of the typos are at syntactic boundaries. None is inside the name, which identifies the skill.
    const offsets = [...frontMatter.matchAll(isAtBoundary ? /^|$|(?<=: ?)/gm : /[^]/gu)].map(({ index }) => index)
    const nameOffset = frontMatter.indexOf(directory)
    const allowedOffsets = offsets.filter(
      (offset) => offset + deleteCount <= nameOffset || offset >= nameOffset + directory.length,
    )
    const offset = allowedOffsets[offsetSeed % allowedOffsets.length] ?? 0
    const edited = text.slice(0, offset) + insert + text.slice(offset + deleteCount)
    return {
      directory,
      bytes: Buffer.from(edited),
      kind: JSON.stringify(edited.slice(Math.max(0, offset - 30), offset + 30)),
    }
  })
}

/** Generates seeded combinations of two or three mutations from `sets`. */
export async function generateCombinedSamples(sets: string[], seed: number, count: number): Promise<SkillSample[]> {
  const mutations = fc.uniqueArray(fc.constantFrom(...sets.flatMap(getMutations)), {
    minLength: 2,
    maxLength: 3,
    selector: ([part]) => part,
  })
  return (await fc.sample(mutations, { seed, numRuns: count })).map(createSample)
}
