import { isDeepStrictEqual } from 'node:util'
import type { Skill } from '../../shared/skill/skill.ts'
import type { Library } from '../library/library.ts'
import type { LibraryScope } from '../library/scope.ts'
import type { HostEnvironment } from '../platform/host-environment.ts'
import { hasChangedSinceRead } from '../library/read-directory.ts'
import { classifyServedSkills } from '../library/served-skills.ts'

/** Some file systems store ctimes with a resolution of two seconds. */
const TIMESTAMP_RESOLUTION_MS = 2000

/** Agent settings are read even with `directoriesOnly`, because their switches still apply. */
export const toLibraryScope = (scope: LibraryScope): LibraryScope => ({ ...scope, directoriesOnly: false })

export interface SkillSnapshot {
  readonly skills: readonly Skill[]
  readonly served: readonly Skill[]
  readonly disabled: ReadonlySet<Skill>
}

/**
 * Provides the skills that the MCP server serves. It checks the disk on each request, so an idle server holds no
 * watches and a skill that was just disabled is never served.
 */
export class McpSkillProvider {
  readonly host: HostEnvironment
  private readonly getCurrentScope: () => LibraryScope
  private readonly library: Library
  private scope: LibraryScope
  private lastSnapshotAtMs = Date.now()

  /** `library` must have the scope `toLibraryScope(getCurrentScope())`. */
  constructor(library: Library, getCurrentScope: () => LibraryScope) {
    this.host = library.host
    this.getCurrentScope = getCurrentScope
    this.scope = getCurrentScope()
    this.library = library
  }

  /** Each skill's `files` list may be stale. */
  getSnapshot(): SkillSnapshot {
    const readAtMs = this.lastSnapshotAtMs - TIMESTAMP_RESOLUTION_MS
    this.lastSnapshotAtMs = Date.now()
    const scope = this.getCurrentScope()
    if (!isDeepStrictEqual(scope, this.scope)) this.library.setScope(toLibraryScope(scope))
    this.scope = scope
    const changedSkills = this.library.state.skills.filter(({ path, source, isStandaloneFile }) => {
      if (source.kind !== 'file' || source.isLink) return true
      return hasChangedSinceRead(path, {
        readAtMs,
        dependsOn: [path],
        files: isStandaloneFile ? [] : [source.fileName],
      })
    })
    this.library.refresh(changedSkills.map(({ path }) => path))

    const { state } = this.library
    const { served, disabled } = classifyServedSkills(state)
    const isInScope = ({ locations }: Skill) =>
      !scope.directoriesOnly || locations.some(({ root }) => root.kind === 'custom' || root.kind === 'project')
    return { skills: state.skills.filter(isInScope), served: served.filter(isInScope), disabled }
  }
}
