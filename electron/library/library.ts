import { isDeepStrictEqual } from 'node:util'
import { getNamesOnlyAgents } from '../../shared/agents/presentation.ts'
import { checkSkill } from '../../shared/checks/engine.ts'
import { memoize } from '../../shared/memoize.ts'
import { UserFacingError } from '../../shared/messages/message.ts'
import type { Skill, SkillId } from '../../shared/skill/skill.ts'
import { partitionAccountCopies } from './account-copies.ts'
import type { Discovery } from './agents/discover.ts'
import { createCheckContext } from './check-context.ts'
import type { HostEnvironment } from '../platform/host-environment.ts'
import { Scanner } from './scanner.ts'
import { discoverScope, type LibraryScope } from './scope.ts'
import { partitionSharedDirectories } from './shared-directories.ts'
import { deriveState, type LibraryState } from './state.ts'
import { excludeHostFindings } from './added-homes.ts'

export type LibraryListener = (state: LibraryState, previous: LibraryState) => void

const STATE_INPUT_KEYS = [
  'agents',
  'roots',
  'projects',
  'skills',
  'sharedDirectories',
  'accountCopies',
  'instructionFiles',
  'checkContext',
] as const

// Results are memoized by identity, so an unchanged value must remain the same object.
function reuseArrayIfUnchanged<Item>(
  previousItems: readonly Item[] | undefined,
  currentItems: readonly Item[],
): readonly Item[] {
  return previousItems?.length === currentItems.length &&
    currentItems.every((item, index) => item === previousItems[index])
    ? previousItems
    : currentItems
}

function reuseEqualItems<Item>(
  previousItems: readonly Item[],
  currentItems: readonly Item[],
  getKey: (item: Item) => string,
) {
  const previousByKey = new Map(previousItems.map((item) => [getKey(item), item]))
  const reuseIfEqual = (item: Item, previousItem = previousByKey.get(getKey(item))) =>
    previousItem && isDeepStrictEqual(previousItem, item) ? previousItem : item
  return reuseArrayIfUnchanged(
    previousItems,
    currentItems.map((item) => reuseIfEqual(item)),
  )
}

/** The skills on disk, updated by calling `refresh`. Used by both the app and the CLI. */
export class Library {
  readonly host: HostEnvironment
  /** Changed only through `setScope`. */
  scope: LibraryScope
  private readonly check: typeof checkSkill
  private readonly scanner = new Scanner()
  private readonly listeners = new Set<LibraryListener>()
  private discovery: Discovery
  /** The `PATH` that the last scan used. The shell's `PATH` can arrive after the first scan. */
  private programPath?: string
  state: LibraryState

  constructor(host: HostEnvironment, scope: LibraryScope = {}, check = checkSkill) {
    this.host = host
    this.scope = scope
    this.check = check
    this.discovery = discoverScope(host, scope)
    this.state = this.scan()
  }

  getSkill(id: SkillId): Skill {
    const skill = this.state.byId.get(id)
    if (!skill) throw new UserFacingError('error.skillGone')
    return skill
  }

  onChange(listener: LibraryListener): () => void {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  setScope(scope: LibraryScope): void {
    this.scope = scope
    this.refresh([])
  }

  hasChangedOnDisk(skill: Skill): boolean {
    return this.scanner.hasChanged(skill.path)
  }

  /** Re-reads the skills at the real paths `changedPaths`, and detects added or removed skills, agents and settings. */
  refresh(changedPaths: Iterable<string>): void {
    this.scanner.invalidate(changedPaths)
    const discovery = discoverScope(this.host, this.scope)
    const { agents, roots } = this.discovery
    this.discovery = {
      ...discovery,
      agents: reuseEqualItems(agents, discovery.agents, ({ id }) => id),
      roots: reuseEqualItems(roots, discovery.roots, ({ kind, path }) => `${kind} ${path}`),
    }
    const previous = this.state
    const next = this.scan(previous)
    if (STATE_INPUT_KEYS.every((key) => next[key] === previous[key])) return
    this.state = next
    for (const listener of this.listeners) listener(next, previous)
  }

  /** `trees` are watched recursively, and `watchedPaths` non-recursively. */
  get watchList(): { trees: readonly string[]; watchedPaths: readonly string[] } {
    const { watchedPaths, roots } = this.discovery
    return {
      trees: this.scanner.traversedPaths,
      watchedPaths: [...watchedPaths, ...roots.map((root) => root.path), ...this.scanner.linkTargets],
    }
  }

  private scan(previous?: LibraryState): LibraryState {
    const { agents, roots } = this.discovery
    const namesOnly = getNamesOnlyAgents(agents)
    const isSameContext =
      this.programPath === this.host.env.PATH && isDeepStrictEqual(namesOnly, previous?.checkContext.namesOnly)
    this.programPath = this.host.env.PATH
    const reusableState = isSameContext ? previous : undefined
    const checkContext = reusableState?.checkContext ?? createCheckContext(this.host, namesOnly)
    const { skills: entries, sharedDirectories } = partitionSharedDirectories(this.scanner.scan(roots))
    const { skills, accountCopies } = partitionAccountCopies(agents, entries)
    return deriveState({
      agents,
      roots,
      projects: reuseArrayIfUnchanged(previous?.projects, this.scope.projects ?? []),
      skills: reuseArrayIfUnchanged(previous?.skills, skills),
      sharedDirectories: reuseArrayIfUnchanged(previous?.sharedDirectories, sharedDirectories),
      accountCopies: reuseArrayIfUnchanged(previous?.accountCopies, accountCopies),
      instructionFiles: reuseEqualItems(
        previous?.instructionFiles ?? [],
        this.discovery.instructionFiles,
        ({ path }) => path,
      ),
      checkContext,
      getSkillFindings:
        reusableState?.getSkillFindings ??
        memoize((skill: Skill) => excludeHostFindings(skill, this.check(skill, checkContext))),
    })
  }
}
