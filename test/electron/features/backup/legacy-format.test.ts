import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { computeSha256 } from '../../../../electron/changes/history/tree.ts'
import { computeSkillKey } from '../../../stored/released.ts'
import { restoreBackup } from '../../../support/backup.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment, runCli } from '../../../support/unit.ts'
import { buildZipArchive } from '../../../support/zip.ts'

/** Writes a backup in format version 1. Each skill is `[path, body, project]`; its key is the hash of its path. */
function writeLegacyBackup(environment, skillSpecs) {
  const objects = {}
  const skills = skillSpecs.map(([skillPath, body, project]) => {
    const folderName = path.basename(skillPath)
    const text = createSkillMarkdown(folderName, 'Helps.', body)
    objects[`objects/${computeSha256(text)}`] = text
    return {
      key: computeSkillKey(environment.path(skillPath)),
      folderName,
      kind: 'own',
      project,
      files: [{ file: 'SKILL.md', hash: computeSha256(text), executable: false }],
      agents: ['claude-code'],
      isInUse: true,
      ...Object.fromEntries(['switchedOff', 'parkedFor', 'versions', 'tests', 'tags'].map((field) => [field, []])),
    }
  })
  const index = { format: 'skill-desk-backup', version: 1, createdAt: new Date(0).toISOString(), skills, sets: [] }
  environment.write({ 'old.zip': buildZipArchive({ ...objects, 'backup.json': JSON.stringify(index) }) })
  return environment.path('old.zip')
}

test('a masked file is reported, and matches its intact original', async () => {
  const environment = createTemporaryEnvironment({
    '.claude/skills/sign/SKILL.md': createSkillMarkdown('sign', 'Helps.', 'sign(secret: Uint8Array)\n'),
  })
  const file = writeLegacyBackup(environment, [['.claude/skills/sign', 'sign(secret: ••••••••••)\n']])
  expect(await restoreBackup(environment, file)).toMatchObject({
    outcomes: { sign: 'same' },
    omissions: [{ file: 'sign/SKILL.md', why: 'possibly-masked' }],
  })
})

const createProjectSkills = (parent) => [
  [`${parent}/globex/site/.claude/skills/deploy`, 'Globex.\n', 'site'],
  [`${parent}/globex/site/.claude/skills/launch`, 'Globex.\n', 'site'],
  [`${parent}/acme/site/.claude/skills/deploy`, 'Acme.\n', 'site'],
]

test('skill keys separate two projects with the same basename', { timeout: 60_000 }, async () => {
  const environment = createTemporaryEnvironment({ '.claude': { folder: true }, 'acme/site': { folder: true } })
  const args = ['restore-backup', writeLegacyBackup(environment, createProjectSkills('.')), '--project']
  const runRestore = (...flags) => runCli(environment, [...args, environment.path('acme/site'), ...flags])
  expect(await runRestore()).toMatchObject({ status: 2, stderr: expect.stringMatching(/deploy.*launch/) })
  await runRestore('--map-project', 'site=')
  expect(fs.readdirSync(environment.path('acme/site/.claude/skills'))).toEqual(['deploy'])
  expect(environment.read('acme/site/.claude/skills/deploy/SKILL.md')).toContain('Acme.')
})

test('the skills of projects that cannot be separated are disabled, with the cause', { timeout: 60_000 }, async () => {
  const environment = createTemporaryEnvironment({ '.claude': { folder: true }, 'acme/site': { folder: true } })
  const file = writeLegacyBackup(environment, createProjectSkills('elsewhere'))
  const result = await runCli(environment, ['restore-backup', file, '--project', environment.path('acme/site')])
  expect(result).toMatchObject({ status: 0, stderr: expect.stringContaining('which of your projects named site') })
  expect(fs.readdirSync(environment.path('acme/site'))).toEqual([])
  expect(fs.readdirSync(environment.path('.agents/skills-off'))).toHaveLength(3)
})
