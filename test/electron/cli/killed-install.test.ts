import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createSkillMarkdown } from '../../support/environment.ts'
import { startMockGitHubServer } from '../../support/github-server.ts'
import { createTemporaryEnvironment, runCli } from '../../support/unit.ts'

const SKILL_FILE = '.claude/skills/notes/SKILL.md'
const ADD_ARGUMENTS = ['add', 'acme/kit', '--agent', 'claude-code']
const createSkillVersion = (firstLine, lastLine) =>
  createSkillMarkdown('notes', 'Takes notes. Use when asked.', `${firstLine}\n\nListen.\n\n${lastLine}\n`)

async function createFixture() {
  const github = await startMockGitHubServer()
  onTestFinished(github.close)
  const environment = createTemporaryEnvironment({})
  Object.assign(environment.env, github.env)
  const { dataDir } = environment.host
  const pushVersion = (lastLine) =>
    github.push('acme/kit', { 'notes/SKILL.md': createSkillVersion('Greet.', lastLine) })
  async function runAndKill(commandArguments, renameDestination) {
    const preloadUrl = new URL('../../support/kill-before-rename.ts', import.meta.url)
    await runCli(environment, commandArguments, {
      NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --import=${preloadUrl}`,
      KILL_BEFORE_RENAME: renameDestination,
    })
    expect(fs.globSync('history/journal/*.json', { cwd: dataDir })).toHaveLength(1)
    // Delete the locks instead of waiting for them to become stale.
    for (const lockPath of fs.globSync(['history/lock', 'sources/*.lock'], { cwd: dataDir }))
      fs.rmdirSync(path.join(dataDir, lockPath))
  }
  /** A wrong or missing merge base would turn the edits to different lines into a conflict or lose one. */
  async function expectCleanMerge() {
    environment.write({ [SKILL_FILE]: environment.read(SKILL_FILE).replace('Greet.', 'Greet warmly.') })
    pushVersion('Send today.')
    const { json } = await runCli(environment, ['update', '--json'])
    expect(json().skills).toMatchObject([{ status: 'updated' }])
    expect(environment.read(SKILL_FILE)).toBe(createSkillVersion('Greet warmly.', 'Send today.'))
  }
  pushVersion('Send.')
  return { environment, pushVersion, runAndKill, expectCleanMerge }
}

test('an installation killed before its source record is written keeps its merge base', async () => {
  const { runAndKill, expectCleanMerge } = await createFixture()
  await runAndKill(ADD_ARGUMENTS, '/sources/')
  await expectCleanMerge()
})

test.for(['/notes/SKILL.md', '/sources/'])(
  'an update killed before a write to %s keeps its merge base',
  async (renameDestination) => {
    const { environment, pushVersion, runAndKill, expectCleanMerge } = await createFixture()
    await runCli(environment, ADD_ARGUMENTS)
    pushVersion('Send soon.')
    await runAndKill(['update'], renameDestination)
    await expectCleanMerge()
  },
)

test('a backup restore killed before its source record is written keeps its merge base', async () => {
  const { environment, runAndKill, expectCleanMerge } = await createFixture()
  const backupFile = path.join(environment.base, 'all.skillbackup')
  await runCli(environment, ADD_ARGUMENTS)
  await runCli(environment, ['backup', backupFile])
  for (const directory of [environment.host.dataDir, environment.path(path.dirname(SKILL_FILE))])
    fs.rmSync(directory, { recursive: true })
  await runAndKill(['restore-backup', backupFile], '/sources/')
  await expectCleanMerge()
})
