import fs from 'node:fs'
import { expect, test } from 'vitest'
import { Library } from '../../../electron/library/library.ts'
import { readSkill } from '../../../electron/mcp/read-skill.ts'
import { McpSkillProvider, toLibraryScope } from '../../../electron/mcp/skill-provider.ts'
import { createSkillMarkdown } from '../../support/environment.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

const NOTES_DIRECTORY = '.claude/skills/notes'
const createSkillFiles = (directory) => ({
  [`${directory}/SKILL.md`]: createSkillMarkdown(directory.split('/').at(-1), 'Does a job.'),
})

function createFixture(tree, directories = []) {
  const environment = createTemporaryEnvironment({
    ...createSkillFiles(NOTES_DIRECTORY),
    'diary.txt': 'PRIVATE',
    ...tree,
  })
  const scope = { directories: directories.map(environment.path), directoriesOnly: directories.length > 0 }
  const provider = new McpSkillProvider(new Library(environment.host, toLibraryScope(scope)), () => scope)
  const listServedNames = () => provider.getSnapshot().served.map(({ directoryName }) => directoryName)
  return {
    environment,
    listServedNames,
    readPath: (relativePath) => readSkill(provider, `${environment.home}/${relativePath}`),
  }
}

test.for<[string, object, string]>([
  ['../../../diary.txt', {}, 'mcp.outside'],
  ['../notes-old.txt', { '.claude/skills/notes-old.txt': 'x' }, 'mcp.outside'],
  ['out.md', { [`${NOTES_DIRECTORY}/out.md`]: { link: 'diary.txt' } }, 'mcp.linkOut'],
  ['home/diary.txt', { [`${NOTES_DIRECTORY}/home`]: { link: '.' } }, 'mcp.linkOut'],
  ['.env', { [`${NOTES_DIRECTORY}/.env`]: 'PASSWORD=sunflower' }, 'mcp.private'],
  [
    'plain.md',
    {
      [`${NOTES_DIRECTORY}/.env`]: 'PASSWORD=sunflower',
      [`${NOTES_DIRECTORY}/plain.md`]: { link: `${NOTES_DIRECTORY}/.env` },
    },
    'mcp.private',
  ],
  ...['.env 2', '.env~', '.env (conflicted copy)', 'credentials (1).json', 'credentials.json.bak'].map((file) => [
    file,
    { [`${NOTES_DIRECTORY}/${file}`]: '"password": "sunflower"' },
    'mcp.private',
  ]),
  ['.git/config', { [`${NOTES_DIRECTORY}/.git/config`]: 'x' }, 'mcp.private'],
  ['site.pem', { [`${NOTES_DIRECTORY}/site.pem`]: '-----BEGIN PRIVATE KEY-----' }, 'mcp.private'],
  ['logo.png', { [`${NOTES_DIRECTORY}/logo.png`]: Uint8Array.of(0x89, 0x50, 0, 0) }, 'mcp.binary'],
  ['huge.txt', { [`${NOTES_DIRECTORY}/huge.txt`]: 'x'.repeat(1_000_001) }, 'mcp.tooLarge'],
  ['gone.md', {}, 'mcp.missing'],
])('%s is rejected with a specific error', ([file, tree, errorId]) => {
  expect(() => createFixture(tree).readPath(`${NOTES_DIRECTORY}/${file}`)).toThrow(errorId)
})

test('decodes UTF-16 text, masks secrets and omits credential files from the file list', () => {
  const key = `ghp_${'aB3dE5gH7j'.repeat(4)}`
  const { readPath } = createFixture({
    [`${NOTES_DIRECTORY}/wide.txt`]: Buffer.from('\uFEFF会议', 'utf16le'),
    [`${NOTES_DIRECTORY}/token.json`]: '{"primary": "#1a73e8"}',
    [`${NOTES_DIRECTORY}/run.sh`]: `login ${key}`,
    [`${NOTES_DIRECTORY}/.env`]: 'PASSWORD=sunflower',
  })
  expect(readPath(`${NOTES_DIRECTORY}/wide.txt`).text).toBe('会议')
  expect(readPath(`${NOTES_DIRECTORY}/run.sh`)).toEqual({
    text: `login ghp_${'•'.repeat(40)}`,
    notes: [{ id: 'mcp.masked' }],
  })
  expect(readPath(NOTES_DIRECTORY).notes[0].values.files).toBe('\nrun.sh\ntoken.json\nwide.txt')
  expect(readPath(`${NOTES_DIRECTORY}/token.json`)).toEqual({ text: '{"primary": "#1a73e8"}', notes: [] })
})

test('a symlinked skill is readable by either path, and so is a nested example', () => {
  const { readPath } = createFixture({
    ...createSkillFiles('src/kit'),
    ...createSkillFiles('src/kit/demo'),
    '.claude/skills/kit': { link: 'src/kit' },
  })
  expect(readPath('.claude/skills/kit')).toEqual(readPath('src/kit'))
  expect(readPath('src/kit/demo/SKILL.md').text).toContain('name: demo')
  expect(readPath('src/kit/demo').notes[0].values.files).toBe('\ndemo/SKILL.md')
})

test('serves only enabled, model-invocable skills', () => {
  const { listServedNames, readPath, environment } = createFixture({
    ...createSkillFiles('.claude/skills/off'),
    ...createSkillFiles('.claude/skills-off/parked'),
    ...createSkillFiles('.claude/skills/.backup/old'),
    '.claude/skills/manual/SKILL.md': '---\ndescription: Deploys.\ndisable-model-invocation: true\n---\nGo.',
    '.claude/skills/leak/SKILL.md': { link: 'diary.txt' },
    '.claude/settings.json': '{"skillOverrides": {"off": "off"}}',
  })
  expect(listServedNames()).toEqual(['notes'])
  expect(() => readPath('.claude/skills/off/SKILL.md')).toThrow('mcp.off')
  expect(() => readPath('.claude/skills/leak')).toThrow('mcp.notOffered')
  expect(() => readPath('.claude/skills-off/parked')).toThrow('mcp.off')
  fs.rmSync(environment.path(NOTES_DIRECTORY), { recursive: true })
  environment.write(createSkillFiles('.claude/skills/fresh'))
  expect(listServedNames()).toEqual(['fresh'])
})

test('a skill disabled in an agent’s settings is not served when that agent’s directory is passed explicitly', () => {
  const tree = {
    ...createSkillFiles('.claude/skills/off'),
    '.claude/settings.json': '{"skillOverrides": {"off": "off"}}',
  }
  expect(createFixture(tree, ['.claude/skills']).listServedNames()).toEqual(['notes'])
})
