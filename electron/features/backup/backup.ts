import path from 'node:path'
import { getAgentSettings } from '../../../shared/agents/agent.ts'
import { selectSkills } from '../../../shared/agents/selection.ts'
import { findEffectiveSwitch } from '../../../shared/agents/switches.ts'
import type { Message } from '../../../shared/messages/message.ts'
import type { BackupOmission, BackupSummary } from '../../../shared/backup/backup.ts'
import { isReadOnly, type Skill } from '../../../shared/skill/skill.ts'
import { openOutputSuiteFile } from '../evaluation/suites-file.ts'
import { createSuitesFile } from '../trigger-tests/suites-file.ts'
import type { SkillDraftStore } from '../authoring/skill-draft-store.ts'
import { AgentPreferencesStore } from '../fit/agent-preferences-store.ts'
import { readDrafts } from '../editor/draft-files.ts'
import { findDeletedSkill } from '../../changes/history/deleted.ts'
import type { History } from '../../changes/history/history.ts'
import { getNodeContent, isSkillEntryPath, type TreeNode } from '../../changes/history/tree.ts'
import { listAgentsWithAccess } from '../../library/placement.ts'
import type { SourceStore } from '../install/source-store.ts'
import type { Library } from '../../library/library.ts'
import { createYielder } from '../../platform/yielder.ts'
import { getPathAndAncestors } from '../../platform/paths.ts'
import { encryptStream } from './backup-encryption.ts'
import {
  createBackupTooLargeError,
  BACKUP_FORMAT,
  BACKUP_LIMITS,
  BACKUP_VERSION,
  INDEX_FILE,
  getObjectPath,
  type ProgressListener,
} from './backup-format.ts'
import { findBackupLayout, type BackupLayout } from './backup-layout.ts'
import { BackupObjects } from './backup-objects.ts'
import { toPortablePath, toRelativePath } from './backup-paths.ts'
import { redactBackup } from './backup-redaction.ts'
import { listHashes, type BackedUpSkill, type BackedUpVersion, type BackupIndex } from './backup-schema.ts'
import { captureTrees } from './backup-trees.ts'
import { getEnablementState } from '../enablement/cells.ts'
import type { SharingStore } from '../enablement/sharing-store.ts'
import { getSkillProject } from '../enablement/skill-locations.ts'
import { writeStreamAtomically } from '../../platform/write-stream-atomically.ts'
import { createZipStream } from '../../platform/write-zip.ts'

export interface BackupArchive {
  readonly summary: BackupSummary
  /** Atomic: produces a file that matches `summary`, or no file. */
  write(file: string, options: { password?: string; onProgress: ProgressListener }): Promise<void>
}

/** Contains secrets, so it must be written with a password. */
export interface CollectedBackup extends BackupArchive {
  /** Returns the same backup without secrets, for saving without a password. */
  redact(onProgress: ProgressListener): Promise<BackupArchive & { withheld: readonly BackupOmission[] }>
}

function findDisablingAgents({ state }: Library, skill: Skill): BackedUpSkill['switchedOff'] {
  const reachingAgentIds = listAgentsWithAccess(skill, getSkillProject(skill))
  return state.agents
    .filter(
      (agent) =>
        reachingAgentIds.includes(agent.id) &&
        !agent.settings.allDisabledBy &&
        getEnablementState(state, skill, agent) === 'off',
    )
    .map(({ id }) => ({
      agent: id,
      segments: [...(skill.locations.find(({ root }) => root.readers.includes(id))?.segments ?? [])],
    }))
}

function findClaudeOverride({ state }: Library, skill: Skill): BackedUpSkill['claudeOverride'] {
  const agent = state.agents.find(({ id }) => id === 'claude-code')
  if (!agent?.settings.switches.length) return undefined
  const project = getSkillProject(skill)
  const { selected, omitted } = selectSkills(agent, [skill], { files: state.checkContext.files, project })
  const name = (selected[0] ?? omitted[0])?.name
  const override = name && findEffectiveSwitch(agent.id, getAgentSettings(agent, project), name)?.state
  return name && (override === 'name-only' || override === 'manual-only') ? { name, state: override } : undefined
}

function findFormerLocation({ rootIndexes }: BackupLayout, location: string): BackedUpSkill['formerLocation'] {
  for (const directory of getPathAndAncestors(path.dirname(location))) {
    const [root, file] = [rootIndexes.get(directory), toRelativePath(directory, location)]
    if (root !== undefined && isSkillEntryPath(file)) return { root, file }
  }
  return undefined
}

function prepareArchive(index: BackupIndex, objects: BackupObjects): BackupArchive {
  const indexBytes = Buffer.from(JSON.stringify({ format: BACKUP_FORMAT, version: BACKUP_VERSION, ...index }))
  const hashes = [...listHashes(index)]
  const totalBytes = hashes.reduce((sum, hash) => sum + objects.getSize(hash), indexBytes.length)
  if (totalBytes > BACKUP_LIMITS.unpackedBytes || hashes.length >= BACKUP_LIMITS.entries)
    throw createBackupTooLargeError()
  const sum = (getCount: (skill: BackedUpSkill) => number) =>
    index.skills.reduce((total, skill) => total + getCount(skill), 0)
  return {
    summary: {
      skills: sum(({ kind }) => Number(kind === 'own')),
      versions: sum(({ versions }) => versions.length),
      tests: sum(({ tests, outputTests }) => tests.length + (outputTests?.cases.length ?? 0)),
      sets: index.sets.length,
      bytes: totalBytes,
      omissions: index.omissions,
    },
    async write(file, { password, onProgress }) {
      const zip = createZipStream(file, [
        { path: INDEX_FILE, read: () => indexBytes },
        ...hashes.map((hash, hashIndex) => ({
          path: getObjectPath(hash),
          read() {
            onProgress(hashIndex, hashes.length)
            return objects.read(hash)
          },
        })),
      ])
      // An error emitted before the consumer attaches is rethrown when the stream is read.
      zip.on('error', () => {})
      await writeStreamAtomically(file, password ? await encryptStream(zip, password) : zip, 0o600)
    },
  }
}

/** API keys and agents' settings files are never included in a backup. */
export async function collectBackup(
  {
    library,
    history,
    sharingStore,
    sourceStore,
    skillDraftStore,
  }: {
    library: Library
    history: History
    sharingStore: SharingStore
    sourceStore: SourceStore
    skillDraftStore: SkillDraftStore
  },
  notify: (notice: Message) => void,
  onProgress: ProgressListener,
): Promise<CollectedBackup> {
  const { state, host } = library
  const includedSkills = state.skills.filter(({ locations }) => locations.some(({ root }) => root.kind !== 'examples'))
  const objects = new BackupObjects(history)
  const layout = await findBackupLayout(library, includedSkills)
  const { trees, omissions, findEntry } = await captureTrees(layout, objects, host.home, onProgress)
  for (const [target, file] of layout.references) if (!findEntry(target)) omissions.push({ file, why: 'reference' })
  const { sets, copies } = sharingStore.read()
  const { suites } = createSuitesFile(host, notify).read()
  const drafts = Map.groupBy(readDrafts(host, notify), ({ key }) => key)

  function captureVersions(key: string, name: string): BackedUpVersion[] {
    const ids = history.records.listVersionIds(key).reverse()
    return ids.flatMap((id) => {
      const manifest = history.records.findVersion(key, id)
      let isCorrupt = !manifest
      const tree = manifest?.tree.map(([file, node]): [string, TreeNode] => {
        const content = getNodeContent(node)
        if (!content || objects.addFromHistory(content.hash, file)) return [file, node]
        isCorrupt = true
        return [file, { type: 'not-kept', size: content.size }]
      })
      if (isCorrupt) omissions.push({ file: `${name} #${id}`, why: 'damaged' })
      if (!manifest || !tree) return []
      const { reason, title, label, time, maskedFiles } = manifest
      return { id, reason, title, label, time, tree, isRedacted: maskedFiles && true }
    })
  }
  function readOutputTests(key: string) {
    const suite = openOutputSuiteFile(host, key, notify).read()
    return suite.cases.length + suite.disabledIds.length > 0 ? suite : undefined
  }
  const captureRecords = (key: string, directoryName: string, kind: BackedUpSkill['kind']) => ({
    key,
    folderName: directoryName,
    kind,
    versions: kind === 'managed' ? [] : captureVersions(key, directoryName),
    tests: suites[key] ?? [],
    outputTests: readOutputTests(key),
    drafts: (drafts.get(key) ?? []).map(({ key: _key, ...draft }) => draft),
  })

  const yieldIfNeeded = createYielder()
  const skills: BackedUpSkill[] = []
  for (const skill of includedSkills) {
    const entry = isReadOnly(skill) ? undefined : findEntry(skill.path)
    if (!entry && !isReadOnly(skill)) continue
    const [key, project] = [sharingStore.getSkillKey(skill), getSkillProject(skill)]
    skills.push({
      ...captureRecords(key, skill.directoryName, entry ? 'own' : 'managed'),
      entry,
      project: project && toPortablePath(host.home, project),
      switchedOff: findDisablingAgents(library, skill),
      claudeOverride: findClaudeOverride(library, skill),
      source: entry && sourceStore.readRecord(skill),
      copyOf: copies[key]?.of,
    })
    await yieldIfNeeded()
  }
  for (const key of history.records.listKeys()) {
    const location = findDeletedSkill(history, key)?.location
    if (location) {
      const records = captureRecords(key, path.basename(location, '.md'), 'deleted')
      skills.push({ ...records, formerLocation: findFormerLocation(layout, location), switchedOff: [] })
    }
    await yieldIfNeeded()
  }

  const index = {
    createdAt: new Date().toISOString(),
    roots: [...layout.roots],
    trees,
    skills,
    sets,
    omissions,
    agentPreferences: new AgentPreferencesStore(host, notify).getAllPreferences(),
    skillDrafts: skillDraftStore.listDrafts(),
  }
  return {
    ...prepareArchive(index, objects),
    async redact(onRedactionProgress) {
      const redacted = await redactBackup(index, objects, onRedactionProgress)
      return { ...prepareArchive(redacted.index, objects), withheld: redacted.withheld }
    },
  }
}
