import fs from 'node:fs'
import type { ProposedRecord } from '../../../shared/changes/change.ts'
import type { Message } from '../../../shared/messages/message.ts'
import { maskSecrets } from '../../../shared/secrets/mask.ts'
import { isSameLabel } from '../../../shared/enablement/labels.ts'
import { isReadOnly } from '../../../shared/skill/skill.ts'
import { createSuitesFile, type StoredCase } from '../trigger-tests/suites-file.ts'
import { computeCaseId, openOutputSuiteFile } from '../evaluation/suites-file.ts'
import { openDraftFile, getDraftFileName } from '../editor/draft-files.ts'
import { AgentPreferencesStore } from '../fit/agent-preferences-store.ts'
import type { SourceStore } from '../install/source-store.ts'
import type { History } from '../../changes/history/history.ts'
import type { Library } from '../../library/library.ts'
import type { Backup } from './backup-format.ts'
import { trackCopies } from '../enablement/copies.ts'
import type { SharingStore } from '../enablement/sharing-store.ts'
import { restoreHistory } from './restore-history.ts'
import type { RestoreLog } from './restore-log.ts'
import type { RestoreTargets } from './restore-plan.ts'
import { removePath } from '../../platform/retry-locked.ts'

type Notify = (notice: Message) => void
/** Maps a backup key to the local skill key. */
type KeyMapping = ReadonlyMap<string, string>

/** A local draft is newer, so it is never overwritten. */
function addDrafts({ host }: Library, backup: Backup, keys: KeyMapping, notify: Notify): () => void {
  const addedDrafts = backup.skills.flatMap(({ key: storedKey, drafts }) =>
    drafts.flatMap((storedDraft) => {
      const key = keys.get(storedKey)
      const file = key && openDraftFile(host, getDraftFileName(key, storedDraft.file), notify)
      if (!key || !file || fs.existsSync(file.path)) return []
      const draft = { ...storedDraft, key }
      file.update(() => ({ draft }))
      return { file, draft }
    }),
  )
  return () => {
    for (const { file, draft } of addedDrafts)
      if (file.readOrInitial().draft?.text === draft.text) removePath(file.path)
  }
}

function addTests(library: Library, backup: Backup, keys: KeyMapping, notify: Notify): () => void {
  const file = createSuitesFile(library.host, notify)
  const { suites: existingSuites } = file.read()
  const addedCases = backup.skills.flatMap(({ key: storedKey, tests }): [string, StoredCase[]][] => {
    const key = keys.get(storedKey)
    const existingQueries = new Set(existingSuites[key ?? '']?.flatMap(({ query }) => [query, maskSecrets(query)]))
    const cases = tests
      .filter(({ query }) => !existingQueries.has(query))
      .map((testCase) => ({ ...testCase, other: keys.get(testCase.other ?? '') }))
    return key && cases.length > 0 ? [[key, cases]] : []
  })
  const updateSuites = (edit: (suite: StoredCase[], cases: StoredCase[]) => StoredCase[]) =>
    void file.update(({ suites }) => {
      const allEntries = Object.entries({
        ...suites,
        ...Object.fromEntries(addedCases.map(([key, cases]) => [key, edit(suites[key] ?? [], cases)])),
      })
      return { suites: Object.fromEntries(allEntries.filter(([, suite]) => suite.length > 0)) }
    })
  updateSuites((suite, cases) => [...suite, ...cases])
  return () =>
    updateSuites((suite, cases) => suite.filter(({ query }) => !cases.some((testCase) => testCase.query === query)))
}

/** A local case with the same request is newer, so it is never overwritten. */
function addOutputTests({ host }: Library, backup: Backup, keys: KeyMapping, notify: Notify): () => void {
  const rollbacks = backup.skills.flatMap(({ key: storedKey, outputTests }) => {
    const key = keys.get(storedKey)
    if (!key || !outputTests) return []
    const file = openOutputSuiteFile(host, key, notify)
    const local = file.read()
    const localIds = new Set(
      local.cases.flatMap((saved) => [saved, { ...saved, prompt: maskSecrets(saved.prompt) }]).map(computeCaseId),
    )
    const cases = outputTests.cases.filter((saved) => !localIds.has(computeCaseId(saved)))
    const disabledIds = outputTests.disabledIds.filter((id) => !localIds.has(id) && !local.disabledIds.includes(id))
    file.update((suite) => ({ cases: [...suite.cases, ...cases], disabledIds: [...suite.disabledIds, ...disabledIds] }))
    const addedIds = new Set(cases.map(computeCaseId))
    return () =>
      file.update(
        (suite) => ({
          cases: suite.cases.filter((saved) => !addedIds.has(computeCaseId(saved))),
          disabledIds: suite.disabledIds.filter((id) => !disabledIds.includes(id)),
        }),
        { deletesIfInitial: true },
      )
  })
  return () => rollbacks.forEach((rollback) => rollback())
}

/** Listings depend on the selected model, so the library is refreshed after each write. */
function addAgentPreferences(library: Library, { agentPreferences = {} }: Backup, notify: Notify): () => void {
  if (Object.keys(agentPreferences).length === 0) return () => {}
  const rollback = new AgentPreferencesStore(library.host, notify).mergePreferences(agentPreferences)
  library.refresh([])
  return () => {
    rollback()
    library.refresh([])
  }
}

function addLabels(sharingStore: SharingStore, backup: Backup, keys: KeyMapping): () => void {
  return sharingStore.updateWithRollback((before) => {
    const sets = backup.sets.reduce((mergedSets, { name, keys: memberKeys }) => {
      const existingSet = mergedSets.find((set) => isSameLabel(set.name, name))
      const mergedKeys = new Set([...(existingSet?.keys ?? []), ...memberKeys.flatMap((key) => keys.get(key) ?? [])])
      return [
        ...mergedSets.filter((set) => set !== existingSet),
        { name: existingSet?.name ?? name, keys: [...mergedKeys] },
      ]
    }, before.sets)
    return { sets }
  })
}

/** Returns the source records of `backup`. They are journaled with the files, so that a crash loses no merge base. */
export function proposeSourceRecords(sourceStore: SourceStore, backup: Backup, plan: RestoreTargets): ProposedRecord[] {
  return backup.skills.flatMap(({ key, source }) => {
    const skillPath = plan.directories.get(key)
    return skillPath && source !== undefined ? sourceStore.proposeRecordIfMissing(skillPath, source) : []
  })
}

/**
 * After the skills are written, merges their history, tests, sets, drafts and copies into the local data. The
 * returned rollback function does not revert history, like the undo of any other change.
 */
export async function restoreRecords(
  {
    library,
    history,
    sharingStore,
    restoreLog,
  }: {
    library: Library
    history: History
    sharingStore: SharingStore
    restoreLog: RestoreLog
  },
  backup: Backup,
  plan: RestoreTargets,
  notify: Notify,
): Promise<() => void> {
  const { state } = library
  const keys = await restoreHistory(history, backup, plan)
  const { directories } = plan
  // The rollback closure is long-lived and needs no file contents, so release them.
  backup.objects.clear()
  const managedSkillsByName = Map.groupBy(
    state.skills.filter((skill) => isReadOnly(skill) || skill.locations.some(({ insideSkill }) => insideSkill)),
    ({ directoryName }) => directoryName,
  )
  for (const { key, kind, folderName: directoryName } of backup.skills) {
    const path = kind === 'managed' ? managedSkillsByName.get(directoryName)?.[0]?.path : directories.get(key)
    if (path && kind !== 'deleted') keys.set(key, sharingStore.getSkillKey({ path }))
  }
  const skillsByKey = sharingStore.getSkillsByKey(state)
  const copies = backup.skills.flatMap(({ key, copyOf = '' }) => {
    const [original, path] = [skillsByKey.get(keys.get(copyOf) ?? ''), directories.get(key)]
    return original && path ? { original, path } : []
  })
  const rollbacks = [
    restoreLog.recordRestore({ skills: [...keys], deferredPaths: plan.deferredPaths }, plan.movedPaths),
    addTests(library, backup, keys, notify),
    addOutputTests(library, backup, keys, notify),
    addLabels(sharingStore, backup, keys),
    addDrafts(library, backup, keys, notify),
    addAgentPreferences(library, backup, notify),
    trackCopies(sharingStore, copies),
  ]
  return () => rollbacks.toReversed().forEach((rollback) => rollback())
}
