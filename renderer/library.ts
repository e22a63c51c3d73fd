import { create } from 'zustand'
import type { Finding } from '../shared/checks/finding.ts'
import type { Delta, LibraryUpdate, SkillSummary } from '../shared/ipc/library.ts'
import { toErrorMessage, type Message } from '../shared/messages/message.ts'
import type { SkillId } from '../shared/skill/skill.ts'
import { formatSkillLabel } from '../shared/skill/label.ts'
import { invokeRequest, subscribeToEvent } from './ipc-client.ts'

/** The renderer's copy of the library. Only events from the worker thread update it. */
export interface LibraryView extends Pick<LibraryUpdate, 'agents' | 'settings' | 'dismissedCount'> {
  /** `remembered` is the state cached by the previous launch, displayed until the first scan completes. */
  readonly stage: 'empty' | 'remembered' | 'current'
  readonly failure?: Message
  readonly skills: ReadonlyMap<SkillId, SkillSummary>
  readonly inbox: ReadonlyMap<string, Finding>
}

export const useLibrary = create<LibraryView>(() => ({
  stage: 'empty',
  skills: new Map(),
  inbox: new Map(),
  agents: [],
  dismissedCount: 0,
  settings: {
    language: 'system',
    resolvedLanguage: 'en',
    theme: 'system',
    showExamples: false,
    systemNotices: false,
    directories: [],
  },
}))

export const useSkill = (id: SkillId | undefined) => useLibrary(({ skills }) => (id ? skills.get(id) : undefined))

function applyDelta<Item>(
  items: ReadonlyMap<string, Item> | undefined,
  delta: Delta<Item>,
  getKey: (item: Item) => string,
) {
  if (items && delta.changed.length + delta.removed.length === 0) return items
  const updatedItems = new Map(items)
  for (const key of delta.removed) updatedItems.delete(key)
  for (const item of delta.changed) updatedItems.set(getKey(item), item)
  return updatedItems
}

function requestSubscription(): void {
  invokeRequest('subscribeToLibrary', {}).catch((error: unknown) =>
    useLibrary.setState({ failure: toErrorMessage(error) }),
  )
}

function applyLibraryUpdate({ isFirst, skills, inbox, ...rest }: LibraryUpdate, stage: LibraryView['stage']): void {
  useLibrary.setState((view) => ({
    ...rest,
    stage,
    failure: undefined,
    skills: applyDelta(isFirst ? undefined : view.skills, skills, (skill) => skill.id),
    inbox: applyDelta(isFirst ? undefined : view.inbox, inbox, (finding) => finding.key),
  }))
}

export const applyCachedLibrary = (update: LibraryUpdate) => applyLibraryUpdate(update, 'remembered')

export function subscribeToLibrary(): void {
  subscribeToEvent('libraryChanged', (update) => applyLibraryUpdate(update, 'current'))
  subscribeToEvent('workerRestarted', requestSubscription)
  window.addEventListener('focus', () => void invokeRequest('verifyLibrary', {}))
  requestSubscription()
}

export function useSkillNameLookup(): (id: SkillId) => string {
  const skills = useLibrary((view) => view.skills)
  return (id) => formatSkillLabel(skills.get(id) ?? { name: '' })
}

/** Returns the label of the skill `id`. `name` replaces its own name, such as with the one that an agent lists. */
export function useSkillLabel(id: SkillId | undefined, name?: string): string {
  const skill = useSkill(id)
  return formatSkillLabel({ name: name ?? skill?.name ?? '', qualifier: skill?.qualifier })
}
