import path from 'node:path'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { removePath } from '../../platform/retry-locked.ts'
import { listDirectoryNames } from '../../storage/private-file.ts'
import { getOutputTestsDirectory } from '../evaluation/suites-file.ts'
import type { SkillDraftStore } from './skill-draft-store.ts'

const KEY_PREFIX = 'draft-'

export const getDraftStorageKey = (draftId: string) => KEY_PREFIX + draftId

/** Call at launch. Until then, undoing the deletion or publication of a draft restores it with its output tests. */
export function removeOrphanedDraftTests(host: HostEnvironment, store: SkillDraftStore): void {
  const directory = getOutputTestsDirectory(host)
  for (const key of listDirectoryNames(directory))
    if (key.startsWith(KEY_PREFIX) && !store.hasDraft(key.slice(KEY_PREFIX.length)))
      removePath(path.join(directory, key), { recursive: true, force: true })
}
