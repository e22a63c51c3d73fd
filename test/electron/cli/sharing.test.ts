import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { createSkillMarkdown } from '../../support/environment.ts'
import { runCli, createTemporaryEnvironment } from '../../support/unit.ts'
import { snapshotDirectory } from '../../support/writing.ts'
import { requireCapabilities } from '../../support/capabilities.ts'

const FILE_TREE = {
  '.agents/skills/notes/SKILL.md': createSkillMarkdown('notes', 'Takes notes.'),
  '.codex': { folder: true },
  '.cursor': { folder: true },
}
const getAgentsPerSkill = async (environment) =>
  (await runCli(environment, ['list', '--json'])).json().skills.map(({ agents }) => agents.toSorted())

test(
  'disable moves a skill when the agent has no disable setting, and reports the other affected agents',
  { timeout: 60_000 },
  async () => {
    requireCapabilities('symlinks')
    const environment = createTemporaryEnvironment(FILE_TREE)
    const snapshotBefore = snapshotDirectory(environment.home)
    const dryRun = await runCli(environment, ['disable', 'notes', '--agent', 'cursor', '--dry-run', '--json'])
    expect([dryRun.json().alsoAffects, snapshotDirectory(environment.home)]).toEqual([['codex'], snapshotBefore])
    expect((await runCli(environment, ['disable', 'notes', '--agent', 'cursor'])).stderr).toContain('away from Codex')
    expect(await getAgentsPerSkill(environment)).toEqual([[]])
    await runCli(environment, ['enable', 'notes', '--agent', 'cursor'])
    await runCli(environment, ['share', 'Notes', '--agent', 'claude-code'])
    fs.rmSync(environment.path('.cursor'), { recursive: true })
    expect(await getAgentsPerSkill(environment)).toEqual([['claude-code', 'codex']])
  },
)

test('export does not overwrite an existing file without --force', { timeout: 60_000 }, async () => {
  const environment = createTemporaryEnvironment(FILE_TREE)
  const zipPath = path.join(environment.base, 'notes.skill')
  expect((await runCli(environment, ['export', 'notes', '--json'])).json().files).toEqual([zipPath])
  expect(await runCli(environment, ['export', environment.path('.agents/skills'), '--out', zipPath])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--force'),
  })
})
