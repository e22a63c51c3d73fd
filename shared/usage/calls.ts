import { getCandidateSkillNames, getSkillReferences } from '../checks/library/skill-references.ts'
import { memoize } from '../memoize.ts'
import { getSkillDocument } from '../skill/document.ts'
import { getSkillReaders, type Skill } from '../skill/skill.ts'

export interface SkillCall {
  readonly caller: Skill
  readonly callee: Skill
  /** True for an instruction to use the other skill, false for a mere pointer to it. */
  readonly isRequired: boolean
}

/** Returns those of `sameNameSkills` that an agent of `caller` also reads, or all of them if there are none. */
function preferSameAgent(caller: Skill, sameNameSkills: readonly Skill[]): readonly Skill[] {
  const readers = getSkillReaders(caller)
  const sameAgentSkills = sameNameSkills.filter((skill) =>
    getSkillReaders(skill).some((reader) => readers.includes(reader)),
  )
  return sameAgentSkills.length > 0 ? sameAgentSkills : sameNameSkills
}

const isReadable = ({ source }: Skill) => source.kind === 'file'

/** Returns every skill name that the instructions of `skill` may refer to. */
export const getReferencedSkillNames = memoize((skill: Skill): string[] => {
  const doc = isReadable(skill) ? getSkillDocument(skill) : undefined
  return doc ? getSkillReferences(doc).flatMap(({ name }) => getCandidateSkillNames(doc, name)) : []
})

export const getCallableNames = memoize((skill: Skill) =>
  isReadable(skill) ? [...new Set([getSkillDocument(skill).name, skill.directoryName])] : [],
)

/** Returns the references from the instructions of `callers` to other `skills`. */
export function findSkillCalls(callers: readonly Skill[], skills: readonly Skill[]): SkillCall[] {
  const referencedNames = new Set(callers.flatMap(getReferencedSkillNames))
  const referencedSkills =
    referencedNames.size > 0
      ? skills.filter((skill) => getCallableNames(skill).some((name) => referencedNames.has(name)))
      : []
  const skillsByName = Map.groupBy(
    referencedSkills.flatMap((skill) => getCallableNames(skill).map((name) => ({ name, skill }))),
    ({ name }) => name,
  )
  return callers.filter(isReadable).flatMap((caller) => {
    const doc = getSkillDocument(caller)
    const calls = getSkillReferences(doc).flatMap(({ name, isRequired }) => {
      const candidateGroups = getCandidateSkillNames(doc, name).map((candidateName) => skillsByName.get(candidateName))
      const sameNameSkills = candidateGroups.find(Boolean)?.map(({ skill }) => skill) ?? []
      return preferSameAgent(caller, sameNameSkills).map((callee) => ({ callee, isRequired }))
    })
    return [...Map.groupBy(calls, ({ callee }) => callee)]
      .filter(([callee]) => callee !== caller)
      .map(([callee, calleeCalls]) => ({
        caller,
        callee,
        isRequired: calleeCalls.some(({ isRequired }) => isRequired),
      }))
  })
}
