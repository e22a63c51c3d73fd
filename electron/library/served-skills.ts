import path from 'node:path'
import { selectSkills } from '../../shared/agents/selection.ts'
import { getLoadResult } from '../../shared/agents/load-result.ts'
import { memoize } from '../../shared/memoize.ts'
import { getSkillDocument } from '../../shared/skill/document.ts'
import { getSkillReaders, type SkillLocation, type Skill, type SkillId } from '../../shared/skill/skill.ts'
import { isWithin } from '../platform/paths.ts'
import { resolveSymlink } from './read-directory.ts'
import type { LibraryState } from './state.ts'

/** Backups and examples are stored in dot directories and inside other skills. */
const isVisibleLocation = ({ insideSkill, segments }: SkillLocation) =>
  !insideSkill && !segments.some((segment) => segment.startsWith('.'))

const hasContainedSkillFile = ({ source, path: directory, isStandaloneFile }: Skill) =>
  source.kind === 'file' &&
  (!source.isLink || isStandaloneFile || isWithin(directory, resolveSymlink(path.join(directory, source.fileName))))

function isManualOnly(skill: Skill): boolean {
  const loadResult = getLoadResult('claude-code', skill)
  return loadResult.loads && loadResult.hidden === 'manual-only'
}

/**
 * `served` skills are enabled in at least one agent, or are in a directory that no agent reads. `disabled` skills were
 * explicitly disabled.
 */
export const classifyServedSkills = memoize(({ agents, skills, projects, checkContext: { files } }: LibraryState) => {
  const selections = agents.map((agent) => selectSkills(agent, skills, { project: projects[0], files }))
  const enabledIds = new Set(selections.flatMap(({ selected }) => selected.map(({ skillId }) => skillId)))
  const switchedOffIds = new Set<SkillId>(
    selections.flatMap(({ omitted }) =>
      omitted.flatMap((omittedSkill) =>
        ['switched-off', 'denied'].includes(omittedSkill.reason) ? omittedSkill.skillId : [],
      ),
    ),
  )
  const isDisabledByMove = ({ locations }: Skill) => locations.some(({ root }) => root.kind === 'parked')
  const disabled = new Set(
    skills.filter((skill) => !enabledIds.has(skill.id) && (switchedOffIds.has(skill.id) || isDisabledByMove(skill))),
  )
  const isStandalone = (skill: Skill) =>
    getSkillReaders(skill).length === 0 &&
    skill.locations.some(isVisibleLocation) &&
    getSkillDocument(skill).text.trim() !== ''
  const served = skills.filter(
    (skill) =>
      !disabled.has(skill) &&
      (enabledIds.has(skill.id) || isStandalone(skill)) &&
      hasContainedSkillFile(skill) &&
      !isManualOnly(skill),
  )
  return { served, disabled }
})

/**
 * Filters out the skills that are disabled in every agent. `skills` may contain drafts instead of the library's
 * versions.
 */
export function excludeDisabledSkills(state: LibraryState, skills: readonly Skill[]): Skill[] {
  const disabledIds = new Set([...classifyServedSkills(state).disabled].map(({ id }) => id))
  return skills.filter(({ id }) => !disabledIds.has(id))
}
