import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseMarkdown } from '../../../../shared/restructuring/markdown.ts'
import { mergeInstructions } from '../../../../shared/restructuring/merge.ts'
import { parseDescriptionReply, parseSplitReply } from '../../../../shared/restructuring/prompts.ts'
import { splitInstructions } from '../../../../shared/restructuring/split.ts'
import { parseSkillDocument } from '../../../../shared/skill/document.ts'
import { createBackendWithModel } from '../../../support/backend-with-model.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'

const blockArbitrary = fc.constantFrom(
  ...['# Title N', '## Part N', '### Detail N', '#### Note N', 'Setext N\n---', '## 第 N 节', '## Same'],
  ...['Text N.', '- item N\n  more', '```sh\n## not a heading N\n[x](code.md)\n```', '> ## quoted N', '    indented N'],
  ...[
    '[file N](assets/a.md)',
    '![image N](<assets/b c.png> "title")',
    '[web N](https://example.com/a)',
    '[up N](#same)',
  ],
  ...['[labeled N][ref]', '[ref]: assets/a.md'],
)
const bodyArbitrary = fc
  .tuple(
    fc.array(blockArbitrary, { minLength: 4, maxLength: 25 }),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\n'),
  )
  .map(([blocks, lineEnding, ending]) =>
    (blocks.map((block, index) => block.replace(/\bN\b/, `${index}`)).join('\n\n') + ending).replaceAll(
      '\n',
      lineEnding,
    ),
  )
const listLines = (text) => text.split(/\r?\n/).filter(Boolean)
const removeLinkPrefixes = (text) => text.replace(/[\w./-]*\.md(?=#)|\.\.\//g, '')

test('a split retains every line, and every link resolves to the same file or heading', async () => {
  const targetsArbitrary = fc.array(fc.constantFrom<any>('keep', 'shared', 'reference', 0, 1), {
    minLength: 26,
    maxLength: 26,
  })
  await fc.assert(
    fc.property(bodyArbitrary, targetsArbitrary, (body, targets) => {
      let fileCount = 0
      const skills = ['one', 'two'].map((name) => ({ name, description: '' }))
      const options = { directoryName: 'main', createReferencePath: () => `references/part-${fileCount++}.md` }
      const result = splitInstructions(body, { targets, skills, description: '' }, options)
      const outputs = new Map<string, string>([
        ['main/SKILL.md', result.body],
        ...[...result.references].map(([file, text]) => [`main/${file}`, text] as const),
        ...skills.map(({ name }, index) => [`${name}/SKILL.md`, result.skillBodies[index]] as any),
      ])
      const outputLines = listLines(removeLinkPrefixes([...outputs.values()].join('\n')))
      for (const [line, repeats] of Map.groupBy(listLines(body), (text) => text))
        expect(outputLines.filter((other) => other === line).length).toBeGreaterThanOrEqual(repeats.length)
      if (body.includes('\r')) expect([...outputs.values()].join('')).not.toMatch(/(?<!\r)\n/)
      for (const [file, text] of outputs) {
        const { destinations, references } = parseMarkdown(text)
        if (body.includes('[ref]:')) expect(references).toHaveLength(text.split('][ref]').length - 1)
        for (const { url } of destinations.filter(({ url }) => !url.startsWith('https://'))) {
          const [relativePath, fragment] = url.split('#')
          const target = relativePath ? path.posix.join(path.posix.dirname(file), relativePath) : file
          if (fragment && body.includes('## Same')) expect(outputs.get(target)).toContain('## Same')
          else if (!outputs.has(target)) expect(target).toMatch(/^\w+\/assets\/(?:a\.md|b c\.png)$/)
        }
      }
    }),
  )
})

test('a new skill links back to a skill inside the original', () => {
  const plan: any = { targets: ['keep', 'keep', 0], skills: [{ name: 'new' }] }
  const options = { directoryName: 'main', innerSkills: ['inner'], createReferencePath: () => '' }
  const { skillBodies } = splitInstructions('## A\n\n## B\n\n[x](inner/SKILL.md)\n', plan, options)
  expect(skillBodies[0]).toContain('(../main/inner/SKILL.md)')
})

test('a merge only appends to one skill, and retains every line of the other', async () => {
  await fc.assert(
    fc.property(bodyArbitrary, bodyArbitrary, (firstBody, secondBody) => {
      const retained = parseSkillDocument(createSkillMarkdown('a', 'First.', firstBody), 'a')
      const absorbed = parseSkillDocument(createSkillMarkdown('b', 'Second.', secondBody), 'b')
      const text = mergeInstructions(retained, absorbed, absorbed.body)
      expect(text.startsWith(retained.text)).toBe(true)
      const lines = listLines(text.replaceAll('[b-ref]', '[ref]'))
      expect(lines).toEqual(expect.arrayContaining(['Second.', ...listLines(secondBody)]))
    }),
  )
})

const readDirectory = (directory) =>
  fs
    .readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((file) => [
      file,
      fs.statSync(path.join(directory, file)).isFile() && fs.readFileSync(path.join(directory, file), 'utf8'),
    ])

async function createFixture(tree, script?) {
  const backend = await createBackendWithModel({}, script)
  backend.environment.write(tree)
  const refreshLibrary = () => backend.services.getLibrary().refresh([])
  refreshLibrary()
  return { ...backend, refreshLibrary }
}

const OFFICE_BODY =
  '# Office\n\nBe polite.\n\n## Email\n\nRun `scripts/send.py`.\n\n## Examples\n\nSee [more](references/examples.md).\n'
const OFFICE_FILES = {
  '.claude/skills/office/SKILL.md': createSkillMarkdown('office', 'Office work.', OFFICE_BODY),
  '.claude/skills/office/scripts/send.py': 'import helper\nopen("assets/footer.txt")\n',
  '.claude/skills/office/scripts/helper.py': '',
  '.claude/skills/office/assets/footer.txt': 'Regards',
  '.claude/skills/office/references/examples.md': 'Existing.',
}
const OFFICE_PLAN = {
  targets: ['shared', 0, 'reference'],
  skills: [{ name: 'email', description: 'Sends email.' }],
  description: 'Office work.',
}

test('a split gives a new skill its files, agents and disabled state, and is undone as one change', async () => {
  const { environment, invokeRequest, applyRequest, getSkillId, refreshLibrary } = await createFixture(
    { ...OFFICE_FILES, '.codex/skills/.keep': '', '.claude/settings.json': '{"skillOverrides": {"office": "off"}}' },
    () => ({ text: JSON.stringify(OFFICE_PLAN) }),
  )
  fs.symlinkSync(environment.path('.claude/skills/office'), environment.path('.codex/skills/office'), 'junction')
  refreshLibrary()
  const [skillId, before] = [getSkillId('office'), readDirectory(environment.path('.claude'))]
  const { digest } = await invokeRequest('getSplitOutline', { skillId })
  const plan = await invokeRequest('suggestSplit', { skillId })
  await expect(invokeRequest('previewSplit', { skillId, digest: 'stale', plan })).rejects.toThrow('split.changed')
  const undo = await applyRequest('previewSplit', { skillId, digest, plan })

  expect(environment.read('.codex/skills/email/SKILL.md')).toBe(
    '---\nname: email\ndescription: Sends email.\n---\n\nBe polite.\n\n## Email\n\nRun `scripts/send.py`.\n\n',
  )
  expect(readDirectory(environment.path('.claude/skills/email')).map(([file]) => path.basename(String(file)))).toEqual([
    'SKILL.md',
    'assets',
    'footer.txt',
    'scripts',
    'helper.py',
    'send.py',
  ])
  expect(environment.read('.claude/skills/office/references/examples-2.md')).toContain('(../references/examples.md)')
  expect(JSON.parse(environment.read('.claude/settings.json')).skillOverrides.email).toBe('off')
  expect(await undo()).toEqual({ kind: 'applied' })
  expect(readDirectory(environment.path('.claude'))).toEqual(before)
  expect(fs.readdirSync(environment.path('.codex/skills'))).toEqual(['.keep', 'office'])
})

test('a merge retains conflicting files, tests and agents, and is undone as one change', async () => {
  const createEvals = (prompt) => JSON.stringify({ evals: [{ id: 1, prompt, expectations: ['Is polite'] }] })
  const { environment, services, invokeRequest, applyRequest, getSkillId, addTriggers } = await createFixture({
    ...OFFICE_FILES,
    '.claude/skills/office/evals/evals.json': createEvals('Write a memo'),
    '.codex/skills/fax/SKILL.md':
      '---\nname: fax\ndescription: Faxes.\nallowed-tools: Bash\n---\nRun ./scripts/send.py, not my/scripts/send.py.\n',
    '.codex/skills/fax/scripts/send.py': 'print("fax")\n',
    '.codex/skills/fax/evals/evals.json': createEvals('Send a fax'),
  })
  const [retainedId, absorbedId] = [getSkillId('office'), getSkillId('fax')]
  await addTriggers('fax', 'fax this')
  await invokeRequest('addCases', {
    skillId: retainedId,
    cases: [{ query: 'fax that', kind: 'other', other: absorbedId }],
  })
  const sharingStore = await services.getSharingStore()
  sharingStore.update((data) => ({ ...data, sets: [{ name: 'Work', keys: [absorbedId as string] }] }))
  const readState = async () => ({
    setKeys: sharingStore.read().sets[0]?.keys,
    files: ['.claude', '.codex'].map((directory) => readDirectory(environment.path(directory))),
    triggers: (await services.getSuiteStore()).getCases(retainedId).map(({ query, kind }) => `${query}: ${kind}`),
    prompts: (await services.getEvaluationService())
      .loadSkill(services.getLibrary().getSkill(retainedId as string))
      .cases.map(({ testCase }) => testCase.prompt),
  })
  const before = await readState()
  const description = await invokeRequest('getMergedDescription', { retainedId, absorbedId })
  const undo = await applyRequest('previewMerge', { retainedId, absorbedId, description })

  const readMerged = (file) => environment.read(`.codex/skills/office/${file}`)
  expect(readMerged('SKILL.md')).toContain('Run ./fax/scripts/send.py, not my/scripts/send.py.')
  expect(readMerged('SKILL.md')).toContain('Office work. Faxes.')
  expect(readMerged('fax/scripts/send.py')).toBe('print("fax")\n')
  expect(readMerged('fax/metadata-original.txt')).toContain('allowed-tools: Bash')
  expect(readMerged('scripts/send.py')).toContain('import helper')
  expect(getSkillId('fax')).toBeUndefined()
  expect(await readState()).toMatchObject({
    setKeys: [absorbedId, retainedId],
    triggers: ['fax that: trigger', 'fax this: trigger'],
    prompts: ['Write a memo', 'Send a fax'],
  })
  expect(await undo()).toEqual({ kind: 'applied' })
  expect(await readState()).toEqual(before)
})

test('unsaved edits block a split', async () => {
  const { invokeRequest, getSkillId, draftDescription } = await createFixture(OFFICE_FILES)
  await draftDescription('office', 'Edited.')
  await expect(invokeRequest('getSplitOutline', { skillId: getSkillId('office') })).rejects.toThrow(
    'restructuring.unsaved',
  )
})

const createFaxMarkdown = (field = '', body = 'Fax it.') =>
  `---\nname: fax\ndescription: Faxes.\n${field}---\n${body}\n`
const MANUAL_POLICY = '{"policy": {"allow_implicit_invocation": false}}'

test.for([
  ['merge.manualOnly', { '.claude/skills/fax/SKILL.md': createFaxMarkdown('disable-model-invocation: true\n') }],
  ['merge.manualOnly', { '.claude/skills/fax/agents/openai.yaml': MANUAL_POLICY }],
  ['merge.manualOnly', { '.claude/settings.json': '{"skillOverrides": {"fax": "user-invocable-only"}}' }],
  ['merge.disallowedTools', { '.claude/skills/fax/SKILL.md': createFaxMarkdown('disallowed-tools: Bash\n') }],
  ['merge.disallowedTools', { '.claude/skills/fax/SKILL.md': createFaxMarkdown('hooks: {PreToolUse: []}\n') }],
] as const)('a merge that would lift a restriction is refused: %s %j', async ([expectedError, files]) => {
  const { invokeRequest, getSkillId } = await createFixture({
    ...OFFICE_FILES,
    '.claude/skills/fax/SKILL.md': createFaxMarkdown(),
    ...files,
  })
  const previewMerge = (retained, absorbed) =>
    invokeRequest('previewMerge', {
      retainedId: getSkillId(retained),
      absorbedId: getSkillId(absorbed),
      description: 'Both.',
    })
  await expect(previewMerge('office', 'fax')).rejects.toThrow(expectedError)
  const { warnings = [] } = await previewMerge('fax', 'office')
  expect(warnings.map(({ id }) => id)).toEqual(expectedError === 'merge.manualOnly' ? ['merge.becomesManualOnly'] : [])
})

test('a new skill is manual-only like the original, and has no byte-order mark', async () => {
  const { environment, invokeRequest, applyRequest, getSkillId } = await createFixture({
    ...OFFICE_FILES,
    '.claude/skills/office/SKILL.md': `\uFEFF${OFFICE_FILES['.claude/skills/office/SKILL.md']}`,
    '.claude/skills/office/agents/openai.yaml': MANUAL_POLICY,
    '.claude/settings.json': '{"skillOverrides": {"office": "user-invocable-only"}}',
  })
  const skillId = getSkillId('office')
  const { digest } = await invokeRequest('getSplitOutline', { skillId })
  await applyRequest('previewSplit', { skillId, digest, plan: OFFICE_PLAN })
  expect(environment.read('.claude/skills/email/SKILL.md')).toMatch(/^---\n.*disable-model-invocation: true\n/s)
  expect(environment.read('.claude/skills/email/agents/openai.yaml')).toBe(MANUAL_POLICY)
})

test.skipIf(process.platform === 'win32')('after a merge, each symlink and path resolves to its own file', async () => {
  const { environment, invokeRequest, applyRequest, getSkillId, refreshLibrary } = await createFixture({
    ...OFFICE_FILES,
    '.claude/skills/office/changelog.py': 'office',
    '.codex/skills/fax/SKILL.md': createFaxMarkdown('', 'Run `changelog.py`.'),
    '.codex/skills/fax/changelog.py': 'fax',
    '.codex/common.txt': 'common',
  })
  const createLink = (target, file) => fs.symlinkSync(target, environment.path(file))
  const scriptPath = fs.realpathSync(environment.path('.codex/skills/fax/changelog.py'))
  createLink('../../common.txt', '.codex/skills/fax/external')
  createLink(scriptPath, '.codex/skills/fax/absolute')
  createLink('changelog.py', '.codex/skills/fax/relative')
  createLink(scriptPath, '.claude/skills/office/borrowed')
  refreshLibrary()
  const request = { retainedId: getSkillId('office'), absorbedId: getSkillId('fax'), description: 'Both.' }
  await expect(invokeRequest('previewMerge', request)).rejects.toThrow('merge.linksInto')
  fs.unlinkSync(environment.path('.claude/skills/office/borrowed'))
  refreshLibrary()
  await applyRequest('previewMerge', request)
  const readMerged = (file) => environment.read(`.claude/skills/office/${file}`)
  expect(['fax/external', 'fax/absolute', 'fax/relative'].map(readMerged)).toEqual(['common', 'fax', 'fax'])
  expect(readMerged('SKILL.md')).toContain('Run `fax/changelog.py`.')
})

test('a suggested description that contains the secret placeholder is rejected', () => {
  const reply = JSON.stringify({ ...OFFICE_PLAN, description: 'Signs in with [secret].' })
  expect(() => parseSplitReply(reply, 3)).toThrow('secret.maskInReply')
  expect(() => parseDescriptionReply(reply)).toThrow('secret.maskInReply')
})

test('an agent that had only the absorbed manual-only skill gets a link to the retained one', async () => {
  const { environment, applyRequest, getSkillId } = await createFixture({
    '.claude/skills/fax/SKILL.md': createFaxMarkdown('disable-model-invocation: true\n'),
    '.codex/skills/post/SKILL.md': createFaxMarkdown('disable-model-invocation: true\n').replace('fax', 'post'),
  })
  await applyRequest('previewMerge', {
    retainedId: getSkillId('post'),
    absorbedId: getSkillId('fax'),
    description: 'Both.',
  })
  expect(environment.read('.claude/skills/post/SKILL.md')).toContain('name: post')
})
