import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { createTestBackend } from '../support/backend.ts'
import { createTestEnvironment } from '../support/environment.ts'
import { SKILL_ROOTS } from './home.ts'
import { indexHome } from './matching-home.ts'
import { reportMetric } from './timing.ts'
import { benchCliCommand, benchOperation } from './resource-usage.ts'

const EXTRA_AGENT_DIRECTORIES = ['.codex', '.cursor', '.roo', '.qwen', '.kiro', '.adal', '.codeium/windsurf']

const EXTRA_AGENT_TREE = Object.fromEntries(EXTRA_AGENT_DIRECTORIES.map((directory) => [directory, { folder: true }]))

export async function benchSharing(environment) {
  environment.write(EXTRA_AGENT_TREE)
  const { services, invokeRequest, applyRequest, close } = createTestBackend(environment, {
    pickSavePath: async () => path.join(environment.base, 'all.zip'),
  })
  await services.getHistoryObserver().waitUntilIdle()
  await invokeRequest('previewSetMembership', {
    skillIds: [services.getLibrary().state.skills[0].id],
    add: [],
    remove: [],
  })
  const { agents, cells } = await benchOperation('The grid, first time', () => invokeRequest('getEnablementGrid'))
  await benchOperation(`The grid again, with ${agents.length} agents`, () => invokeRequest('getEnablementGrid'), 5)
  const skillIds = Object.keys(cells)
  const claudeSkillIds = skillIds.filter((id) => cells[id][agents.findIndex(({ id }) => id === 'claude-code')] === 'on')
  const setSkillsEnabled = (ids, agent, on, only?) =>
    applyRequest('previewEnablement', { skillIds: ids, agentIds: [agent], on, only })
  await benchOperation(
    'One switch, and the new grid',
    (round) =>
      setSkillsEnabled([claudeSkillIds[0]], 'claude-code', round % 2 === 1).then(() =>
        invokeRequest('getEnablementGrid'),
      ),
    4,
  )
  await benchOperation(
    'Tagging one',
    (round) =>
      applyRequest('previewSetMembership', { skillIds: [skillIds[round]], add: ['a'], remove: [] }).then(() =>
        invokeRequest('listLabels'),
      ),
    3,
  )
  for (const agent of ['claude-code', 'codex', 'opencode']) {
    await (
      await benchOperation(`"Only these ten" in ${agent}`, () =>
        setSkillsEnabled(skillIds.slice(0, 10), agent, true, true),
      )
    )()
  }
  await benchOperation('Export of all', async () =>
    invokeRequest('saveExport', {
      id: (await invokeRequest('previewExport', { recipient: 'claude', skillIds })).id,
      format: 'together',
    }),
  )
  await benchOperation('Giving all to one more agent', () => setSkillsEnabled(skillIds, 'roo', true))
  await benchOperation('Parking all of those', () => setSkillsEnabled(skillIds, 'roo', false))
  const name = services.getLibrary().getSkill(claudeSkillIds[0]).path
  await close()
  benchCliCommand(environment, 'disable', 'disable', name, '--agent', 'claude-code')
  benchCliCommand(environment, 'enable', 'enable', name, '--agent', 'claude-code')
  benchCliCommand(environment, 'export, of one', 'export', name)
}

export async function benchBackup(environment) {
  const file = path.join(environment.base, 'all.skillbackup')
  const agents = Object.fromEntries(SKILL_ROOTS.map((root) => [root, { folder: true }]))
  const [restoreEnvironment, cliRestoreEnvironment] = [createTestEnvironment(agents), createTestEnvironment(agents)]
  const sourceBackend = createTestBackend(environment, { pickSavePath: async () => file })
  const targetBackend = createTestBackend(restoreEnvironment, { pickFiles: async () => [file] })
  try {
    await sourceBackend.services.getHistoryObserver().waitUntilIdle()
    await benchOperation('Backing up', async () =>
      sourceBackend.invokeRequest('saveBackup', { id: (await sourceBackend.invokeRequest('previewBackup')).id }),
    )
    reportMetric('  the file', fs.statSync(file).size / 1e6, 'MB')
    const { preview } = await benchOperation('Previewing a restore', () =>
      targetBackend.invokeRequest('previewBackupRestore'),
    )
    assert.equal(
      (await benchOperation('Restoring', () => targetBackend.invokeRequest('applyChange', { changeId: preview.id })))
        .kind,
      'applied',
    )
    await Promise.all([sourceBackend.close(), targetBackend.close()])
    benchCliCommand(environment, 'backup', 'backup', file, '--force')
    benchCliCommand(cliRestoreEnvironment, 'restore-backup', 'restore-backup', file)
  } finally {
    for (const targetEnvironment of [restoreEnvironment, cliRestoreEnvironment]) targetEnvironment.remove()
  }
}

/** Excludes indexing, which the matching benchmarks measure. */
export async function benchReport(environment) {
  await indexHome(environment)
  const { overlaps } = benchCliCommand(environment, 'report', 'report', '--out', 'report.html')
  reportMetric(
    '  the page',
    fs.statSync(path.join(environment.base, 'report.html')).size / 1e6,
    'MB',
    `${overlaps} overlaps`,
  )
}
