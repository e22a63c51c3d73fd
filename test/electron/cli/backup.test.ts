import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { FIRST_RELEASE_DIRECTORY } from '../../stored/released.ts'
import { createSkillMarkdown } from '../../support/environment.ts'
import { runCli, createTemporaryEnvironment } from '../../support/unit.ts'
import { snapshotDirectory } from '../../support/writing.ts'

const API_KEY = ['sk', 'ant', 'Zq81mWv0TnB7xK2pLr94HsDc5YfJ'].join('-')
const SKILL_TEXT = createSkillMarkdown('notes', 'Takes notes.')
const createFailureMatcher = (expectedError) => ({ status: 2, stderr: expect.stringContaining(expectedError) })

test(
  'a password-protected backup includes secrets, and without a password both commands list the omitted files',
  { timeout: 120_000 },
  async () => {
    const source = createTemporaryEnvironment({
      '.claude/skills/notes/SKILL.md': SKILL_TEXT,
      '.claude/skills/notes/.env': `API_KEY=${API_KEY}`,
    })
    const [target, file] = [
      createTemporaryEnvironment({ '../password.txt': 'correct horse\r\n' }),
      path.join(source.base, 'all.skillbackup'),
    ]
    const omissions = [{ file: 'notes/.env', why: 'keys' }]
    expect((await runCli(source, ['backup', file, '--json'])).json()).toMatchObject({
      skills: 1,
      encrypted: false,
      omissions,
    })
    expect((await runCli(target, ['restore-backup', file, '--dry-run'])).stdout).toContain('notes/.env is left out')
    expect((await runCli(target, ['restore-backup', file, '--dry-run', '--json'])).json().omissions).toEqual(omissions)

    await runCli(source, ['backup', file, '--force'], { SKILLDESK_BACKUP_PASSWORD: 'correct horse' })
    expect(await runCli(target, ['restore-backup', file])).toMatchObject(createFailureMatcher('--password-file'))
    expect(await runCli(target, ['restore-backup', file], { SKILLDESK_BACKUP_PASSWORD: 'x' })).toMatchObject(
      createFailureMatcher('does not open'),
    )
    await runCli(target, ['restore-backup', file, '--password-file', 'password.txt'])
    expect(snapshotDirectory(target.home)).toEqual(snapshotDirectory(source.home))
  },
)

test('a project that matches only by basename requires --map-project', { timeout: 120_000 }, async () => {
  const source = createTemporaryEnvironment({ 'globex/site/.claude/skills/notes/SKILL.md': SKILL_TEXT })
  const [target, file] = [
    createTemporaryEnvironment({ 'acme/site': { folder: true } }),
    path.join(source.base, 'all.skillbackup'),
  ]
  await runCli(source, ['backup', file, '--project', source.path('globex/site')])
  const runRestore = (...flags) =>
    runCli(target, ['restore-backup', file, '--project', target.path('acme/site'), ...flags])
  expect(await runRestore()).toMatchObject(createFailureMatcher('--map-project "~/globex/site=FOLDER"'))
  expect(await runRestore('--map-project', 'other=')).toMatchObject(createFailureMatcher('~/globex/site'))
  await runRestore('--map-project', '~/globex/site=')
  expect(fs.readdirSync(target.path('acme/site'))).toEqual([])
  expect((await runRestore('--map-project', '~/globex/site=~/acme/site', '--json')).json().skills[0].outcome).toBe(
    'moved',
  )
  expect(target.read('acme/site/.claude/skills/notes/SKILL.md')).toBe(SKILL_TEXT)
})

test(
  'skills restored from a released backup are listed by an agent that is installed later',
  { timeout: 120_000 },
  async () => {
    const target = createTemporaryEnvironment()
    await runCli(target, ['restore-backup', path.join(FIRST_RELEASE_DIRECTORY, 'all.skillbackup')])
    const { listing } = (await runCli(target, ['sees', 'claude-code', '--json'])).json()
    expect(listing.map(({ name }) => name)).toContain('meeting-notes')
  },
)
