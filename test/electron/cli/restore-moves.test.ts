import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { getFixOptions } from '../../../shared/checks/fixes.ts'
import { createTestBackend } from '../../support/backend.ts'
import { createSkillMarkdown } from '../../support/environment.ts'
import { runCli, createTemporaryEnvironment } from '../../support/unit.ts'
import { createTestWriter, snapshotDirectory } from '../../support/writing.ts'
import { testWith, requireCapabilities } from '../../support/capabilities.ts'

const SKILL_TEXT = createSkillMarkdown('notes', 'Takes notes. Use when the user asks for minutes.')

test.each([
  ['a lone file', 'notes.md', { 'skills/notes.md': `\uFEFF${SKILL_TEXT}` }],
  [
    'a nested directory',
    'notes/notes',
    { 'skills/notes/notes/SKILL.md': SKILL_TEXT, 'skills/notes/notes/notes/a.txt': 'a' },
  ],
  ['a misnamed file', 'notes', { 'skills/notes/skill.md': SKILL_TEXT }],
])('restore reverts and reapplies the fix of %s, by the old or the new path', async (_title, oldPath, tree) => {
  if (tree['skills/notes/skill.md']) requireCapabilities('caseOnlyReplacement')
  const environment = createTemporaryEnvironment(tree)
  const originalSnapshot = snapshotDirectory(environment.home)
  await runCli(environment, ['check', environment.path('skills'), '--fix'])
  expect(environment.read('skills/notes/SKILL.md')).toBe(SKILL_TEXT)
  const fixedSnapshot = snapshotDirectory(environment.home)
  for (const [relativePath, versionId, expected] of [
    ['notes', '1', originalSnapshot],
    [oldPath, '2', fixedSnapshot],
    [oldPath, '1', originalSnapshot],
  ] as const) {
    const { stdout, stderr } = await runCli(environment, [
      'restore',
      environment.path(`skills/${relativePath}`),
      versionId,
    ])
    expect(stdout + stderr).toContain(`Restored version ${versionId}`)
    expect(snapshotDirectory(environment.home)).toEqual(expected)
  }
})

test.each([
  [
    'folder-nested-twice',
    'notes',
    { 'notes/notes/SKILL.md': SKILL_TEXT, 'notes/README.md': 'a', 'notes/.git/HEAD': 'b' },
  ],
  ['folder-too-deep', 'notes', { 'group/notes/SKILL.md': SKILL_TEXT }],
  ['folder-hidden', 'notes', { '.notes/SKILL.md': SKILL_TEXT }],
])('restore reverts the selected fix of %s', async (rule, newPath, tree) => {
  const environment = createTemporaryEnvironment(
    Object.fromEntries(Object.entries(tree).map(([file, text]) => [`skills/${file}`, text])),
  )
  environment.write({ 'skills/other/SKILL.md': createSkillMarkdown('other', 'Other.') })
  const originalSnapshot = snapshotDirectory(environment.home)
  const { library, writer } = createTestWriter(environment, {
    directories: [environment.path('skills')],
    directoriesOnly: true,
  })
  const finding = library.state.findings.find((candidate) => candidate.rule === rule)
  expect((await writer.applyChange(getFixOptions(finding, library.state)[0].change)).kind).toBe('applied')
  expect((await runCli(environment, ['restore', environment.path(`skills/${newPath}`), '1'])).stderr).toBe('')
  expect(snapshotDirectory(environment.home)).toEqual(originalSnapshot)
})

testWith('fileModes')('a fix does not modify a hard-linked snapshot, and prints a warning', async () => {
  const environment = createTemporaryEnvironment({
    'skills/notes/SKILL.md': `\uFEFF${SKILL_TEXT}Run \`./run.sh\`.\n`,
    'skills/notes/run.sh': '#!/bin/sh\necho\n',
    snapshot: { folder: true },
  })
  for (const file of ['SKILL.md', 'run.sh']) {
    fs.linkSync(environment.path(`skills/notes/${file}`), environment.path(`snapshot/${file}`))
  }
  const snapshot = snapshotDirectory(environment.path('snapshot'))
  const { stderr } = await runCli(environment, ['check', environment.path('skills'), '--fix'])
  expect(stderr).toMatch(/hard link.*SKILL\.md.*run\.sh/)
  expect(snapshotDirectory(environment.path('snapshot'))).toEqual(snapshot)
  expect(fs.statSync(environment.path('skills/notes/run.sh')).mode & 0o100).toBe(0o100)
})

test('restore updates a custom directory in the settings when it reverts the rename of that directory', async () => {
  const environment = createTemporaryEnvironment({ 'work/notes/SKILL.md': SKILL_TEXT })
  const app = createTestBackend(environment, { pickDirectory: async () => environment.path('work/notes') })
  await app.invokeRequest('addDirectory', { kind: 'custom' })
  await app.applyRequest('previewSkillRename', { skillId: app.getSkillId('notes'), name: 'minutes' })
  await app.close()
  expect((await runCli(environment, ['restore', environment.path('work/minutes'), '1'])).status).toBe(0)
  const settings = JSON.parse(fs.readFileSync(path.join(environment.host.dataDir, 'settings.json'), 'utf8'))
  expect(settings.folders).toEqual([environment.path('work/notes')])
})
