import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { loadFileSource } from '../../../../electron/features/install/load-source.ts'
import { createTemporaryEnvironment, runCli } from '../../../support/unit.ts'
import { buildZipArchive } from '../../../support/zip.ts'

const formatSkill = (body) =>
  `---\r\nname: meals\r\ndescription: Plans meals. Use when asked for a menu.\r\n---\r\n${body}\r\n`
const SHARED_FILES = {
  'source/docs/unit list.md': 'See [more](more.md).\n',
  'source/docs/more.md': 'More\n',
  'source/lib/run.sh': 'echo run\n',
  'source/.env': 'KEY=1\n',
}

test.each([
  ['[units](../../docs/unit%20list.md#top)', '[units](_shared/docs/unit%20list.md#top)'],
  ['[units](<../../docs/unit list.md>)', '[units](<_shared/docs/unit list.md>)'],
  ['Read ..\\..\\docs\\more.md.', 'Read _shared/docs\\more.md.'],
  ['请阅读../../docs/more.md，然后继续', '请阅读_shared/docs/more.md，然后继续'],
  ['`../../lib/run.sh ../../docs/more.md ../../out.txt`', '`_shared/lib/run.sh _shared/docs/more.md ../../out.txt`'],
  ['${CLAUDE_SKILL_DIR}/../../docs/ and ../../.env', '${CLAUDE_SKILL_DIR}/_shared/docs/ and ../../.env'],
  ['Write to ../../out.txt.', 'Write to ../../out.txt.'],
])('%s becomes %s', async (body, expectedBody) => {
  const environment = createTemporaryEnvironment({ ...SHARED_FILES, 'source/skills/meals/SKILL.md': formatSkill(body) })
  const [{ files }] = (await loadFileSource([environment.path('source')])).skills
  expect(Buffer.from(files.get('SKILL.md')!.bytes).toString()).toBe(formatSkill(expectedBody))
  expect(files.has('_shared/.env')).toBe(false)
})

test('paths resolve from nested files and among shared files, and an update refreshes the copies', async () => {
  const environment = createTemporaryEnvironment({
    ...SHARED_FILES,
    'source/skills/meals/SKILL.md': formatSkill('Read notes/a.md.'),
    'source/skills/meals/notes/a.md': '[units](<../../../docs/unit list.md>)',
    'source/skills/meals/_shared/docs/more.md': 'The skill’s own file\n',
  })
  await runCli(environment, ['add', environment.path('source'), '--agent', 'claude-code'])
  const directory = '.claude/skills/meals'
  const [, reference] = /<(.*)>/.exec(environment.read(`${directory}/notes/a.md`))!
  const siblingFile = path.join(directory, 'notes', reference, '../more.md')
  expect(environment.read(siblingFile)).toBe('More\n')
  expect(environment.read(`${directory}/_shared/docs/more.md`)).toBe('The skill’s own file\n')

  fs.writeFileSync(environment.path('source/docs/more.md'), 'Newer\n')
  await runCli(environment, ['update', 'meals'])
  expect(environment.read(siblingFile)).toBe('Newer\n')
})

test('a downloaded zip is installed like a directory, and an unselected shared file is named', async () => {
  const tree = { ...SHARED_FILES, 'source/skills/meals/SKILL.md': formatSkill('Read ../../docs/more.md.') }
  const environment = createTemporaryEnvironment({ ...tree, 'source.zip': buildZipArchive(tree) })
  const addSource = (source, ...flags) =>
    runCli(environment, ['add', environment.path(source), '--agent', 'claude-code', ...flags])
  expect((await addSource('source/skills', '--dry-run')).stdout).toContain('not added: ../../docs/more.md')
  await addSource('source.zip')
  const [, reference] = /Read (.*)\./.exec(environment.read('.claude/skills/meals/SKILL.md'))!
  expect(environment.read(path.join('.claude/skills/meals', reference))).toBe('More\n')
})
