import fs from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { createTestBackend } from '../../../support/backend.ts'
import { getAccountDirectory, simulateUpload } from '../../../support/chat-apps.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createSkillFixture, NOTES_DESCRIPTION } from '../../../support/overlap-fixtures.ts'
import { createTemporaryEnvironment, runCli } from '../../../support/unit.ts'
import { buildZipArchive } from '../../../support/zip.ts'

const ORIGINALS = 'My Skills/Claude'

async function openBackend(createTree: (account: string) => object) {
  const environment = createTemporaryEnvironment()
  const account = getAccountDirectory(environment)
  environment.write(createTree(account))
  const backend = createTestBackend(environment, { revealInFileManager: async () => {} })
  onTestFinished(backend.close)
  const library = backend.services.getLibrary()
  const tracker = await backend.services.getUploadTracker()
  function listStates() {
    library.refresh([fs.realpathSync(environment.home)])
    return library.state.skills.flatMap((skill) => tracker.listStatuses(skill).map(({ state }) => state))
  }
  async function sendSkill(directoryName, appId = 'claude-desktop') {
    const skillIds = [backend.getSkillId(directoryName)]
    const { id: previewId } = await backend.invokeRequest('previewExport', { skillIds, recipient: 'claude' })
    return backend.invokeRequest('writeUploadArchives', { appId, previewId })
  }
  return { ...backend, environment, account, library, listStates, sendSkill }
}

test.each([
  ['a plain skill', 'notes', createSkillMarkdown('notes', NOTES_DESCRIPTION), 'notes'],
  ['a reserved word in the name', 'claude-notes', createSkillMarkdown('claude-notes', NOTES_DESCRIPTION), 'notes'],
  ['a Chinese name', 'hui-yi', createSkillMarkdown('会议', NOTES_DESCRIPTION), 'hui-yi'],
  ['a Chinese name and directory', '会议', createSkillMarkdown('会议', NOTES_DESCRIPTION), 'hui-yi'],
  [
    'refused fields, brackets and CRLF',
    'notes',
    '---\r\nname: notes\r\ndescription: Reads <notes>.\r\nwhen_to_use: Use for minutes.\r\nmodel: big\r\n---\r\nWork.\r\n',
    'notes',
  ],
])(
  '%s is one skill with its uploaded copy, and is outdated by an edit',
  async (_title, directory, text, uploadName) => {
    const { environment, listStates, sendSkill } = await openBackend((account) => ({
      [`${account}/manifest.json`]: '{}',
      [`${ORIGINALS}/${directory}/SKILL.md`]: text,
      [`${ORIGINALS}/${directory}/references/terms.md`]: 'Terms',
    }))
    expect(listStates()).toEqual(['not-sent'])
    await sendSkill(directory)
    expect(listStates()).toEqual(['unconfirmed'])
    await simulateUpload(environment, `My Skills/Upload to Claude/${uploadName}.zip`)
    expect(listStates()).toEqual(['current'])
    environment.write({ [`${ORIGINALS}/${directory}/references/terms.md`]: 'New terms' })
    expect(listStates()).toEqual(['outdated'])
    await sendSkill(directory)
    expect(listStates()).toEqual(['outdated'])
  },
)

test('two skills with one upload name are not sent, because one would replace the other', async () => {
  const { environment, sendSkill } = await openBackend((account) => ({
    [`${account}/manifest.json`]: '{}',
    ...createSkillFixture(ORIGINALS, 'notes', NOTES_DESCRIPTION),
    ...createSkillFixture(ORIGINALS, 'claude-notes', NOTES_DESCRIPTION),
  }))
  await expect(sendSkill('claude-notes')).rejects.toThrow('chat.nameConflict')
  expect(fs.existsSync(environment.path('My Skills/Upload to Claude'))).toBe(false)
})

test('front matter that the app serialized differently is no difference', async () => {
  const { listStates } = await openBackend((account) => ({
    [`${ORIGINALS}/notes/SKILL.md`]: '---\nname: notes\ndescription: >-\n  Takes\n  notes.\n---\nWork.\n',
    [`${account}/skills/notes/SKILL.md`]: '---\nname: "notes"\ndescription: "Takes notes."\n---\n\nWork.',
  }))
  expect(listStates()).toEqual(['current'])
})

test('a version that was edited in the app can be taken, and files that no upload holds remain', async () => {
  const { environment, applyRequest, getSkillId, listStates } = await openBackend((account) => ({
    ...createSkillFixture(ORIGINALS, 'notes', NOTES_DESCRIPTION),
    [`${ORIGINALS}/notes/.env`]: `API_KEY=${['sk', 'ant', 'Zq81mWv0TnB7xK2pLr94HsDc5YfJ'].join('-')}`,
    [`${ORIGINALS}/notes/removed.md`]: 'Removed',
    ...createSkillFixture(`${account}/skills`, 'notes', 'Edited in the app.'),
    [`${account}/skills/notes/added.md`]: 'Added',
  }))
  await applyRequest('previewAccountVersion', { skillId: getSkillId('notes') })
  expect(listStates()).toEqual(['current'])
  expect(fs.readdirSync(environment.path(`${ORIGINALS}/notes`)).sort()).toEqual(['.env', 'SKILL.md', 'added.md'])
})

test('an upload to ChatGPT is never confirmed, and an edit after packing is reported', async () => {
  const { environment, listStates, sendSkill } = await openBackend(() =>
    createSkillFixture('My Skills/ChatGPT', 'notes', NOTES_DESCRIPTION),
  )
  await sendSkill('notes', 'chatgpt')
  expect(listStates()).toEqual(['unconfirmed'])
  environment.write(createSkillFixture('My Skills/ChatGPT', 'notes', 'Takes minutes.'))
  expect(listStates()).toEqual(['changed'])
})

test('Anthropic’s own skill is neither paired with a skill of the same name nor made editable under it', async () => {
  const { library, invokeRequest } = await openBackend((account) => ({
    [`${account}/manifest.json`]: JSON.stringify({ skills: [{ name: 'pdf', creatorType: 'anthropic' }] }),
    ...createSkillFixture(`${account}/skills`, 'pdf', 'Reads PDF files.'),
    ...createSkillFixture(ORIGINALS, 'pdf', 'Fills in our forms.'),
  }))
  expect(library.state.skills).toHaveLength(2)
  await expect(invokeRequest('previewEditableCopy', { skillId: library.state.skills[1]?.id })).rejects.toThrow(/Gone/)
})

test('another agent’s skill becomes the original of the app’s copy, which only the app can disable', async () => {
  const { library, applyRequest, listStates } = await openBackend((account) => ({
    ...createSkillFixture('.claude/skills', 'notes', NOTES_DESCRIPTION),
    ...createSkillFixture(`${account}/skills`, 'notes', 'An older description.'),
  }))
  const request = { skillIds: [library.state.skills[0]?.id], agentIds: ['claude-desktop'] }
  await applyRequest('previewEnablement', { ...request, on: true })
  expect(listStates()).toEqual(['outdated'])
  await expect(applyRequest('previewEnablement', { ...request, on: false })).rejects.toThrow(/disableInApp/)
})

test('not sent, out of date and off in the app are causes, each with its cure', async () => {
  const { invokeRequest, getSkillId } = await openBackend((account) => ({
    [`${account}/manifest.json`]: JSON.stringify({ skills: [{ name: 'disabled', enabled: false }] }),
    ...createSkillFixture(`${account}/skills`, 'disabled', 'Plans trips.'),
    ...createSkillFixture(`${account}/skills`, 'edited', 'Writes poems.'),
    ...createSkillFixture(ORIGINALS, 'edited', 'Writes songs.'),
    ...createSkillFixture(ORIGINALS, 'unsent', NOTES_DESCRIPTION),
  }))
  const diagnose = (name) =>
    invokeRequest('diagnoseRequest', { skillId: getSkillId(name), agentId: 'claude-desktop', text: 'Help me' })
  expect(await diagnose('unsent')).toMatchObject({ cause: 'not-sent', cure: 'send' })
  expect(await diagnose('edited')).toMatchObject({ cause: 'out-of-date', cure: 'send' })
  expect(await diagnose('disabled')).toMatchObject({ cause: 'disabled', cure: 'enable-in-app' })
})

test('add --agent keeps the skill, says that the app lacks it, and a backup restores it on an empty home', async () => {
  const environment = createTemporaryEnvironment({
    'notes.zip': buildZipArchive({ 'notes/SKILL.md': createSkillMarkdown('notes', NOTES_DESCRIPTION) }),
  })
  const result = await runCli(environment, ['add', environment.path('notes.zip'), '--agent', 'chatgpt'])
  expect(result.stderr).toContain('ChatGPT gets it only by an upload')
  const backupFile = environment.path('backup.zip')
  await runCli(environment, ['backup', backupFile])
  const emptyEnvironment = createTemporaryEnvironment()
  expect((await runCli(emptyEnvironment, ['restore-backup', backupFile])).status).toBe(0)
  expect(emptyEnvironment.read('My Skills/ChatGPT/notes/SKILL.md')).toContain(NOTES_DESCRIPTION)
})
