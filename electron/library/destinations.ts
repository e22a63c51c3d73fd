import path from 'node:path'
import type { AgentId } from '../../shared/agents/agent.ts'
import { getAgentName } from '../../shared/agents/catalog.ts'
import type { SkillDestination } from '../../shared/ipc/editor.ts'
import { createMessage, UserFacingError, type Message } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { tryResolveRootPath, listInstallTargets, sortRealDirectoryFirst, type InstallTarget } from './placement.ts'
import { toDisplayPath, computeSkillId } from '../platform/paths.ts'
import type { LibraryState } from './state.ts'
import type { Library } from './library.ts'
import { computeDirectoryId } from './directory-id.ts'

/** The skill directory is created in the first of `targets`, with a symlink to it in each of the others. */
interface DestinationOption {
  readonly id: string
  readonly label: Message
  readonly targets: readonly [InstallTarget, ...InstallTarget[]]
}

/** Returns the install target that `agent` reads and that has the fewest other readers. */
function findNarrowestTarget(agent: AgentId, targets: readonly InstallTarget[]): InstallTarget | undefined {
  return targets.filter(({ readers }) => readers.includes(agent)).sort((a, b) => a.readers.length - b.readers.length)[0]
}

/** Greedy set cover: the fewest targets that reach every agent, so that few agents discover the skill twice. */
function findCoveringTargets(targets: readonly InstallTarget[]): InstallTarget[] {
  const selectedTargets: InstallTarget[] = []
  const countNewReaders = ({ readers }: InstallTarget) =>
    readers.filter((agent) => !selectedTargets.some((target) => target.readers.includes(agent))).length
  for (;;) {
    const [bestTarget] = targets.toSorted((a, b) => countNewReaders(b) - countNewReaders(a))
    if (!bestTarget || countNewReaders(bestTarget) === 0)
      return selectedTargets.length > 0 ? sortRealDirectoryFirst(selectedTargets) : targets.slice(0, 1)
    selectedTargets.push(bestTarget)
  }
}

function listDestinationOptions(state: LibraryState): DestinationOption[] {
  const createOption = (
    label: Message,
    [firstTarget, ...otherTargets]: readonly InstallTarget[],
  ): DestinationOption[] =>
    firstTarget
      ? [
          {
            id: computeSkillId(JSON.stringify([label.id, firstTarget.realPath])),
            label,
            targets: [firstTarget, ...otherTargets],
          },
        ]
      : []
  const userTargets = listInstallTargets(state)
  const coveringTargets = findCoveringTargets(userTargets.filter(({ root }) => !root.home))
  const narrowestTargets = new Set(state.agents.flatMap(({ id }) => findNarrowestTarget(id, userTargets) ?? []))
  const coversAllAgents = (target: InstallTarget) =>
    !target.root.home && coveringTargets.every(({ readers }) => readers.every((id) => target.readers.includes(id)))
  const skillPaths = new Set(state.skills.map((skill) => skill.path))
  const customTargets = state.roots
    .filter(({ kind }) => kind === 'custom' || kind === 'examples')
    .map((root) => ({ root, roots: [root], realPath: tryResolveRootPath(root), readers: root.readers }))
    .filter(({ realPath }) => realPath && !skillPaths.has(realPath))
  const createCustomLabel = ({ root }: InstallTarget) =>
    createMessage(root.kind === 'examples' ? 'editor.where.examples' : 'editor.where.folder', {
      name: path.basename(root.path),
    })
  return [
    ...createOption(createMessage('editor.where.all'), coveringTargets),
    ...[...narrowestTargets]
      .filter((target) => !coversAllAgents(target))
      .flatMap((target) =>
        createOption(createMessage('editor.where.only', { agents: target.readers.map(getAgentName) }), [target]),
      ),
    ...state.projects.flatMap((project) =>
      createOption(
        createMessage('editor.where.project', { name: path.basename(project) }),
        findCoveringTargets(listInstallTargets(state, project)),
      ),
    ),
    ...customTargets.flatMap((target) => createOption(createCustomLabel(target), [target])),
  ]
}

export function listDestinations(library: Library, nearSkillId?: SkillId): SkillDestination[] {
  const roots = nearSkillId ? library.getSkill(nearSkillId).locations.map(({ root }) => root) : []
  const getProximityRank = ({ targets: [{ root }] }: DestinationOption) =>
    Number(
      root.kind !== 'user' &&
        roots.some((skillRoot) => skillRoot === root || (skillRoot.project && skillRoot.project === root.project)),
    )
  return listDestinationOptions(library.state)
    .sort((a, b) => getProximityRank(b) - getProximityRank(a))
    .map(({ id, label, targets }) => ({
      id,
      label,
      location: toDisplayPath(library.host.home, targets[0].root.path),
      agents: [...new Set(targets.flatMap(({ readers }) => readers))],
    }))
}

/** Returns the paths of a new skill's directory and of its symlinks. */
export function resolveDestinationPaths(
  state: LibraryState,
  destinationId: string,
  name: string,
): { directory: string; links: string[] } {
  const option = listDestinationOptions(state).find(({ id }) => id === destinationId)
  if (!option) throw new UserFacingError('editor.where.gone')
  const [firstTarget, ...otherTargets] = option.targets
  return {
    directory: path.join(firstTarget.realPath, name),
    links: otherTargets.map(({ realPath }) => path.join(realPath, name)),
  }
}

/** An undefined `projectId` means the user-level directories. */
export function resolveProjectId({ projects }: LibraryState, projectId?: string): string | undefined {
  const project = projects.find((directory) => computeDirectoryId('project', directory) === projectId)
  if (projectId !== undefined && !project) throw new UserFacingError('editor.where.gone')
  return project
}
