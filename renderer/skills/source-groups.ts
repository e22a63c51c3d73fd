import type { SkillSummary } from '../../shared/ipc/library.ts'
import { createMessage, type Message } from '../../shared/messages/message.ts'

export interface SourceGroup {
  readonly id: string
  /** A string is the name of a source. */
  readonly title: Message | string
  /** The project's path, if the skills apply only there. */
  readonly project?: string
  readonly skills: readonly SkillSummary[]
}

/** `sortKey` identifies the group within its project. Its first character orders the kinds of group. */
function classifySkill({ origin, originName = '', source }: SkillSummary, isOnlySkillOfFile: boolean) {
  if (origin === 'plugin')
    return { sortKey: `3 ${originName}`, title: createMessage('sources.group.plugin', { name: originName }) }
  // A group for each downloaded file would double the length of the list.
  if (isOnlySkillOfFile) return { sortKey: '2', title: createMessage('sources.group.files') }
  if (source) return { sortKey: `1 ${source.name.toLowerCase()} ${source.id}`, title: source.name }
  if (['user', 'project', 'parked'].includes(origin))
    return { sortKey: '0', title: createMessage('sources.group.unknown') }
  return { sortKey: `4 ${origin}`, title: createMessage(`origin.${origin}`) }
}

/** Groups by project, then by source, and preserves the order of `skills` within each group. */
export function groupSkillsBySource(skills: readonly SkillSummary[]): SourceGroup[] {
  const skillsByFile = Map.groupBy(skills, ({ source }) => source?.kind === 'file' && source.id)
  const groups = new Map<string, SourceGroup & { skills: SkillSummary[] }>()
  for (const skill of skills) {
    const { source, project } = skill
    const { sortKey, title } = classifySkill(
      skill,
      source?.kind === 'file' && skillsByFile.get(source.id)?.length === 1,
    )
    const id = `${project ?? ''}\0${sortKey}`
    const group = groups.get(id) ?? { id, title, project, skills: [] }
    group.skills.push(skill)
    groups.set(id, group)
  }
  return [...groups.values()].sort((a, b) => (a.id < b.id ? -1 : 1))
}
