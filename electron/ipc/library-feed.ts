import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Finding } from '../../shared/checks/finding.ts'
import type { Delta, DirectoryView, LibraryUpdate, SettingsView, SkillSummary } from '../../shared/ipc/library.ts'
import { memoize } from '../../shared/memoize.ts'
import { getSkillDocument } from '../../shared/skill/document.ts'
import { computeQualifiers } from '../../shared/skill/label.ts'
import { isReadOnly, getSkillReaders, type Root, type Skill, type SkillId } from '../../shared/skill/skill.ts'
import { escapeBidiControls } from '../../shared/escape-invisible.ts'
import { computeDirectoryId } from '../library/directory-id.ts'
import { listLoadableSkillIds } from '../library/skill-groups.ts'
import { toDisplayPath } from '../platform/paths.ts'
import type { History } from '../changes/history/history.ts'
import type { DismissalStore } from '../features/checks/dismissal-store.ts'
import type { SourceIndex } from '../features/install/source-index.ts'
import type { Library } from '../library/library.ts'
import type { SettingsStore } from '../storage/settings-store.ts'
import { addRestoreFix } from '../features/checks/lost-skills.ts'
import type { UploadTracker } from '../features/chat-apps/upload-tracker.ts'
import { isAccountCopy } from '../library/account-copies.ts'
import type { LibraryState } from '../library/state.ts'
import { getAgentHomeName, getAgentKind } from '../../shared/agent-id.ts'
import { getAgentName } from '../../shared/agents/catalog.ts'

/** Tracks the items last sent to the renderer, so that an edit to one of thousands of skills sends only that skill. */
class DeltaTracker<Item> {
  private readonly getKey: (item: Item) => string
  private items = new Map<string, Item>()

  constructor(getKey: (item: Item) => string) {
    this.getKey = getKey
  }

  reset(): void {
    this.items.clear()
  }

  computeDelta(items: readonly Item[]): Delta<Item> {
    const previousItems = this.items
    this.items = new Map(items.map((item) => [this.getKey(item), item]))
    return {
      changed: items.filter((item) => !isDeepStrictEqual(previousItems.get(this.getKey(item)), item)),
      removed: [...previousItems.keys()].filter((key) => !this.items.has(key)),
    }
  }
}

function summarizeSkill(skill: Skill, home: string, revision: number): SkillSummary {
  const { name, description } = getSkillDocument(skill)
  const roots = skill.locations.map((location) => location.root)
  const root = (roots.find(({ readOnly }) => readOnly) ??
    roots.find(({ kind }) => kind !== 'parked') ??
    roots[0]) as Root
  return {
    id: skill.id,
    name: escapeBidiControls(name),
    description,
    location: escapeBidiControls(toDisplayPath(home, skill.path)),
    agents: getSkillReaders(skill),
    origin: root.kind,
    originName: root.plugin ?? root.home?.name ?? (root.project && path.basename(root.project)),
    project: root.project && escapeBidiControls(toDisplayPath(home, root.project)),
    readOnly: isReadOnly(skill),
    hasFile: skill.source.kind === 'file',
    status: 'fine',
    revision,
  }
}

function computeStatusBySkill(
  findings: readonly Finding[],
  inbox: readonly Finding[],
  dismissedFindings: readonly Finding[],
) {
  const statuses = new Map<SkillId, SkillSummary['status']>()
  // The error of a disabled skill has no card, but the skill is not healthy.
  const dismissedKeys = new Set(dismissedFindings.map(({ key }) => key))
  const errors = findings.filter(({ severity, key }) => severity === 'error' && !dismissedKeys.has(key))
  for (const { skillIds, severity } of dismissedFindings) {
    if (severity === 'error') for (const id of skillIds) statuses.set(id, 'dismissed')
  }
  for (const { skillIds, severity } of [...errors, ...inbox]) {
    for (const id of skillIds)
      if (statuses.get(id) !== 'error') statuses.set(id, severity === 'error' ? 'error' : 'warning')
  }
  return statuses
}

function findUsableSkillIds({ listings }: LibraryState): Set<SkillId> {
  return new Set(
    listings.flatMap((listing) => listLoadableSkillIds(listing).filter((skillId) => !listing.blocked.has(skillId))),
  )
}

interface Dependencies {
  readonly library: Library
  readonly settings: SettingsStore
  readonly history: History
  readonly dismissals: DismissalStore
  readonly sourceIndex: SourceIndex
}

function createSettingsView({ settings, library }: Dependencies): SettingsView {
  const { language, theme, showExamples, systemNotices, projects, folders: directories, homes = [] } = settings.current
  const createViewFactory = (kind: DirectoryView['kind']) => (directory: string) => {
    const matchesRoot = (root: Root) =>
      kind === 'home' ? root.home?.path === directory : root.kind === kind && (root.project ?? root.path) === directory
    const skillCount = library.state.skills.filter(({ locations }) =>
      locations.some(({ root }) => matchesRoot(root)),
    ).length
    return {
      id: computeDirectoryId(kind, directory),
      kind,
      location: toDisplayPath(library.host.home, directory),
      skillCount,
    }
  }
  const homeViews = homes.map(({ name, path: directory }) => {
    const agents = library.state.agents.filter(({ id }) => getAgentHomeName(id) === name)
    const agentNames = agents.map(({ id }) => getAgentName(getAgentKind(id)))
    return { ...createViewFactory('home')(directory), home: { name, agentNames } }
  })
  const views = [
    ...projects.map(createViewFactory('project')),
    ...directories.map(createViewFactory('custom')),
    ...homeViews,
  ]
  return { language, theme, showExamples, systemNotices, resolvedLanguage: settings.language, directories: views }
}

/** Produces incremental library updates for the renderer. */
export class LibraryFeed {
  private readonly dependencies: Dependencies
  private readonly skills = new DeltaTracker<SkillSummary>((skill) => skill.id)
  private readonly inbox = new DeltaTracker<Finding>((finding) => finding.key)
  private readonly getSkillSummary = memoize((skill: Skill) =>
    summarizeSkill(skill, this.dependencies.library.host.home, ++this.lastRevision),
  )
  /** Seeded with the current time, so that revisions stay unique after this thread restarts. */
  private lastRevision = Date.now()
  private isFirst = true
  /** Loaded only if the user has a chat app. */
  uploads?: UploadTracker

  constructor(dependencies: Dependencies) {
    this.dependencies = dependencies
  }

  /** Returns the whole library, against which the next update is computed. */
  computeFullUpdate(): LibraryUpdate {
    this.skills.reset()
    this.inbox.reset()
    this.isFirst = true
    return this.computeNextUpdate()
  }

  /** Returns the delta since the previous call. */
  computeNextUpdate(): LibraryUpdate {
    const { library, history, dismissals } = this.dependencies
    const { skills, findings, agents } = library.state
    const inbox = findings
      .filter((finding) => dismissals.isInInbox(finding))
      .map((finding) => addRestoreFix(history, library.state, finding))
    const dismissedFindings = dismissals.listDismissedFindings()
    const statuses = computeStatusBySkill(findings, inbox, dismissedFindings)
    const applyStatus = (summary: SkillSummary) => {
      const status = statuses.get(summary.id)
      return status ? { ...summary, status } : summary
    }
    const { isFirst } = this
    this.isFirst = false
    return {
      isFirst,
      skills: this.skills.computeDelta(this.summarizeSkills(skills).map(applyStatus)),
      inbox: this.inbox.computeDelta(inbox),
      dismissedCount: dismissedFindings.length,
      agents: agents.map(({ id, name, isSelectedOnly }) => ({ id, name, isSelectedOnly })),
      settings: createSettingsView(this.dependencies),
    }
  }

  private summarizeSkills(skills: readonly Skill[]): SkillSummary[] {
    const sources = this.dependencies.sourceIndex.listSources(skills)
    const { state } = this.dependencies.library
    const usableIds = findUsableSkillIds(state)
    const summaries = skills.map((skill): SkillSummary => {
      const [summary, source] = [this.getSkillSummary(skill), sources.get(skill.id)]
      const uploads = this.uploads?.listStatuses(skill) ?? []
      return {
        ...summary,
        ...(source && { source }),
        ...(uploads.length > 0 && { uploads, isAccountCopy: isAccountCopy(state.agents, skill) }),
        ...(!usableIds.has(skill.id) && { isUnused: true }),
      }
    })
    const qualifiers = computeQualifiers(summaries)
    return summaries.map((summary) =>
      qualifiers.has(summary.id) ? { ...summary, qualifier: qualifiers.get(summary.id) } : summary,
    )
  }
}
