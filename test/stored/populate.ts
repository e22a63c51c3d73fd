import fs from 'node:fs'
import { claudeTranscript, codexTranscript } from '../support/transcripts.ts'
import { NOTES_DESCRIPTION, createSkillFixture, SUMMARIZER_DESCRIPTION } from '../support/overlap-fixtures.ts'
import { createSkillDraft, publishSkillDraft } from '../support/authoring.ts'
import { createSkillMarkdown } from '../support/environment.ts'
import { selectSkillByWordOverlap, startModelServer } from '../support/model-server.ts'
import { startMockGitHubServer } from '../support/github-server.ts'
import { createExecutableEntry } from '../support/zip.ts'

export const MODEL_SETTINGS = { provider: 'openai-compatible', address: 'https://models.invalid/v1', model: 'scripted' }
export const RECORD_TIME_MS = Date.UTC(2026, 11, 1)
const TRIPS_DESCRIPTION = 'Plans a holiday day by day. Use when the user wants a travel itinerary.'
/** Exceeds the maximum size of a file that history stores. */
const OVERSIZED_FILE_BYTES = 26_000_000
const PLUGIN_DIRECTORY = '.claude/plugins/cache/market/office/1.0.0'

/** Responds to a routing call, a request for suggested cases, or a request for a new description. */
function respondToModelCall(call) {
  if (call.tools.length > 0) return selectSkillByWordOverlap(call)
  return { text: call.system.includes('test requests') ? 'this | Fold some paper' : 'Writes a recap.' }
}

function writeHome(environment) {
  environment.write({
    ...createSkillFixture('.claude/skills', 'meeting-notes', NOTES_DESCRIPTION),
    '.claude/skills/meeting-notes/references/template.md': '# Template\n',
    ...createSkillFixture('.claude/skills', 'summarizer', SUMMARIZER_DESCRIPTION),
    ...createSkillFixture('.claude/skills', 'vague', 'Helps.'),
    ...createSkillFixture('.claude/skills', 'deleted', 'Polishes emails. Use when the user asks to reword a message.'),
    ...createSkillFixture('.claude/skills', 'interrupted', 'Files receipts. Use when the user asks to log an expense.'),
    '.claude/skills/unnamed/SKILL.md': '---\ndescription: 推荐家常菜。当用户询问菜谱时使用。\n---\n1. 询问人数。\n',
    '.claude/skills/lone.md': createSkillMarkdown('lone', 'Waters plants. Use when the user asks about a garden.'),
    '.claude/skills/loose.md': createSkillMarkdown('loose', 'Folds paper. Use when the user asks about origami.'),
    ...createSkillFixture('.claude/skills', 'improved', 'Knits scarves.'),
    'linked.md': createSkillMarkdown('linked', 'Names pets. Use when the user adopts an animal.'),
    '.claude/skills/linked': { folder: true },
    ...createSkillFixture('work/.claude/skills', 'local', 'Deploys the site. Use when the user asks to publish.'),
    ...createSkillFixture('shelf', 'shelved', 'Tunes guitars. Use when the user asks about strings.'),
    ...createSkillFixture('Downloads', 'trips', TRIPS_DESCRIPTION),
    ...createSkillFixture(
      `${PLUGIN_DIRECTORY}/skills`,
      'slides',
      'Builds slide decks. Use when the user asks for a presentation.',
    ),
    '.claude/plugins/installed_plugins.json': JSON.stringify({
      plugins: { 'office@market': [{ installPath: environment.path(PLUGIN_DIRECTORY) }] },
    }),
    '.claude/settings.json': '{"enabledPlugins": {"office@market": true}}',
    '.codex/config.toml': '',
    ...createSkillFixture(
      '.codeium/windsurf/skills',
      'parked',
      'Solves puzzles. Use when the user shares a crossword.',
    ),
    '.claude/projects/work/a.jsonl':
      claudeTranscript.formatPrompt(RECORD_TIME_MS) +
      claudeTranscript.formatSkillUse(RECORD_TIME_MS + 1000, 'meeting-notes'),
    '.codex/sessions/2026/12/01/rollout-a.jsonl':
      codexTranscript.formatTurnStart(RECORD_TIME_MS) +
      codexTranscript.formatCommandCall(RECORD_TIME_MS + 1000, 'cat ~/.agents/skills/trips/SKILL.md'),
  })
  fs.symlinkSync('../../../linked.md', environment.path('.claude/skills/linked/SKILL.md'))
  fs.symlinkSync('template.md', environment.path('.claude/skills/meeting-notes/references/alias.md'))
}

async function writeSettings({ invokeRequest, services }, dialog, environment) {
  await invokeRequest('setPreferences', { language: 'zh', theme: 'dark', showExamples: false, systemNotices: true })
  for (const [kind, directory] of [
    ['project', 'work'],
    ['custom', 'shelf'],
  ]) {
    dialog.path = environment.path(directory)
    await invokeRequest('addDirectory', { kind })
  }
  const keys = services
    .getLibrary()
    .state.findings.filter(({ rule }) => rule === 'description-vague')
    .map(({ key }) => key)
  await invokeRequest('setFindingsDismissed', { keys, dismissed: true })
}

async function writeSources({ invokeRequest, applyRequest, getSkillId }, dialog, environment, github) {
  async function addSkill(from, agents) {
    const { id: sourceId } = await invokeRequest('openSource', { from })
    await applyRequest('previewInstall', { sourceId, picks: [{ index: 0 }], agents, acceptsDangers: false })
  }
  const pushVersion = (body) =>
    github.push(
      'acme/kit',
      {
        'skills/budget/SKILL.md': createSkillMarkdown(
          'budget',
          'Balances budgets. Use when the user asks about savings.',
          body,
        ),
        'skills/budget/run.sh': createExecutableEntry('#!/bin/sh\necho done\n'),
        'skills/budget/logo.bin': Buffer.from([0, 255, 1]),
      },
      { branch: 'stable' },
    )
  pushVersion('First version.\n')
  await addSkill({ kind: 'text', text: 'https://github.com/acme/kit/tree/stable/skills/budget' }, ['claude-code'])
  pushVersion('Second version.\n')
  await invokeRequest('checkUpdates', { skillId: getSkillId('budget') })
  const { change: update } = await invokeRequest('previewUpdate', { skillId: getSkillId('budget'), takeTheirs: [] })
  await invokeRequest('applyChange', { changeId: update.id })
  dialog.path = environment.path('Downloads/trips')
  await addSkill({ kind: 'folder' }, ['claude-code', 'codex'])
  await addSkill(
    { kind: 'text', text: createSkillMarkdown('pasted', 'Writes limericks. Use when asked for a rhyme.') },
    ['claude-code'],
  )
}

async function writeHistory({ invokeRequest, applyRequest, getSkillId, services }, environment) {
  const skillId = getSkillId('meeting-notes')
  const { key, contents } = await invokeRequest('openFile', { skillId, file: 'SKILL.md' })
  const saveText = (suffix) => applyRequest('previewSave', { skillId, file: 'SKILL.md', text: contents.text + suffix })
  await saveText('4. Edited.\n')
  await invokeRequest('labelVersion', { key, versionId: '2', label: { name: 'Reviewed', note: 'First review' } })
  await invokeRequest('archiveDraft', { skillId, file: 'SKILL.md', text: `${contents.text}4. Never saved.\n` })
  const undoSave = await saveText('4. Undone.\n')
  await undoSave()
  environment.write({ '.claude/skills/meeting-notes/outside.md': 'Written by another program.\n' })
  const videoPath = environment.path('.claude/skills/meeting-notes/video.mp4')
  fs.writeFileSync(videoPath, '')
  fs.truncateSync(videoPath, OVERSIZED_FILE_BYTES)
  services.getLibrary().refresh([environment.path('.claude/skills/meeting-notes')])
  await applyRequest('previewRestore', { skillId, versionId: '1', files: ['SKILL.md'] })
  fs.rmSync(videoPath)
  services.getLibrary().refresh([environment.path('.claude/skills/meeting-notes')])
  await applyRequest('previewRelease', {
    skillId,
    label: { name: 'Release', note: 'For the team' },
    number: '1.0',
    logs: true,
  })

  for (const id of [getSkillId('unnamed'), getSkillId('lone')]) {
    const findingKey = services
      .getLibrary()
      .state.findings.find(({ skillIds, fix }) => skillIds[0] === id && fix === 'automatic').key
    const [{ id: changeId }] = await invokeRequest('previewFixes', { findingKey })
    await invokeRequest('applyChange', { changeId })
  }
  const choresDraft = createSkillDraft({ title: 'Chores', purpose: 'Lists chores', when: 'the user asks who cleans' })
  await publishSkillDraft({ invokeRequest, applyRequest }, choresDraft, ['claude-code'])
  await applyRequest('previewSkillRename', { skillId: getSkillId('summarizer'), name: 'digest' })
  for (const name of ['linked', 'loose']) await invokeRequest('listVersions', { skillId: getSkillId(name) })
  await applyRequest('previewEnablement', {
    skillIds: [getSkillId('deleted'), getSkillId('interrupted')],
    agentIds: ['codex'],
    on: true,
  })
  await applyRequest('previewSkillDelete', { skillId: getSkillId('deleted') })

  const draft = await invokeRequest('openFile', { skillId: getSkillId('vague'), file: 'SKILL.md' })
  const base = draft.contents.text
  await invokeRequest('saveDraft', {
    key: draft.key,
    file: 'SKILL.md',
    skillName: 'vague',
    base,
    text: `${base}草稿。\n`,
  })
}

async function writeSharing({ applyRequest, getSkillId, services }, environment) {
  const skillIds = [getSkillId('meeting-notes'), getSkillId('digest')]
  await applyRequest('previewSetMembership', { skillIds, add: ['Work', '会议'], remove: [] })
  await applyRequest('previewSetMembership', { skillIds, add: ['Meetings'], remove: [] })
  await applyRequest('previewEnablement', { skillIds: [getSkillId('slides')], agentIds: ['codex'], on: true })
  environment.write({ '.codex/skills/slides/extra.md': 'Only in the copy.\n' })
  services.getLibrary().refresh([environment.path('.codex/skills/slides')])
  await applyRequest('previewEnablement', { skillIds: [getSkillId('chores')], agentIds: ['claude-code'], on: false })
  await applyRequest('previewEnablement', { skillIds: [getSkillId('parked')], agentIds: ['windsurf'], on: false })
}

async function writeTests({ invokeRequest, applyRequest, getSkillId }) {
  const [skillId, otherSkillId] = [getSkillId('meeting-notes'), getSkillId('digest')]
  await invokeRequest('connectModel', { ...MODEL_SETTINGS, key: 'test-key' })
  await invokeRequest('allowDataTransfer', { sentTo: 'models.invalid' })
  await invokeRequest('setTestOptions', { runs: 2, form: 'open' })
  const improvedId = getSkillId('improved')
  const recapCases = Array.from({ length: 8 }, (_, index) => ({ query: `Recap no. ${index}`, kind: 'trigger' }))
  await invokeRequest('addCases', { skillId: improvedId, cases: recapCases })
  await invokeRequest('runJob', { kind: 'improve', skillId: improvedId, form: 'open' })
  await applyRequest('previewImprovement', { skillId: improvedId })

  const cases = [
    { query: 'Write the minutes with decisions', kind: 'trigger' },
    { query: 'Short summary of a long article', kind: 'trigger' },
    { query: 'Hi', kind: 'avoid' },
    { query: 'Short summary of a report', kind: 'other', other: otherSkillId },
  ]
  await invokeRequest('addCases', { skillId, cases })
  await invokeRequest('runJob', { kind: 'test', skillId, form: 'open' })
  const routingDecision = { request: 'Summarize a call', winner: skillId, losers: [otherSkillId] }
  const rewordings = [
    { skillId: otherSkillId, before: SUMMARIZER_DESCRIPTION, after: `${SUMMARIZER_DESCRIPTION} Not for minutes.` },
  ]
  await applyRequest('previewRewordings', { decision: routingDecision, rewordings })
  await invokeRequest('runJob', { kind: 'test', skillId, form: 'open' })
  await invokeRequest('subscribeToOverlaps')
  await invokeRequest('setOverlapAccepted', { skillIds: [skillId, otherSkillId], isAccepted: true })
}

/**
 * Writes every stored format through the app's requests. `createBackend` is `createTestBackend` from either the working
 * tree or a release. `onInterrupt` runs in the middle of the last change, while its journal is on disk.
 */
export async function populateData(environment, createBackend, onInterrupt) {
  await using disposables = new AsyncDisposableStack()
  const [github, modelServer] = [await startMockGitHubServer(), await startModelServer(respondToModelCall)]
  disposables.defer(github.close)
  disposables.defer(modelServer.close)
  Object.assign(environment.env, github.env)
  writeHome(environment)

  const dialog = { path: '' }
  const backend = createBackend(environment, {
    setAppearance: async () => {},
    pickDirectory: async () => dialog.path,
    pickSavePath: async () => dialog.path,
    encryptSecret: async (secret) => btoa(secret),
    decryptSecret: async (encrypted) => atob(encrypted),
    fetch: (url, init) => fetch(String(url).replace('https://models.invalid', modelServer.origin), init),
    async moveToTrash(location) {
      if (location.endsWith('interrupted')) onInterrupt()
      fs.rmSync(location, { recursive: true })
    },
  })
  disposables.defer(backend.close)
  await writeSettings(backend, dialog, environment)
  await writeSources(backend, dialog, environment, github)
  await writeHistory(backend, environment)
  await writeSharing(backend, environment)
  await writeTests(backend)
  await backend.invokeRequest('getSkillUsage', { skillId: backend.getSkillId('meeting-notes') })

  const { id } = await backend.invokeRequest('previewBackup')
  dialog.path = environment.path('all.skillbackup')
  await backend.invokeRequest('saveBackup', { id })
  await backend.applyRequest('previewSkillDelete', { skillId: backend.getSkillId('interrupted') })
}
