import type { AgentId } from '../../agents/agent.ts'
import { findReachabilityProblem } from '../../agents/reachability.ts'
import { getLoadResult } from '../../agents/load-result.ts'
import { isReadOnly, getSkillReaders, type Skill } from '../../skill/skill.ts'
import type { LibraryCheckContext } from '../finding.ts'
import type { LibraryReport, LibraryRule } from '../rule.ts'
import { TESTED_AGENT_IDS } from '../rule-context.ts'
import { isArchiveOrSampleLocation, findOriginalSkill } from './backups.ts'
import { getGroupAgents, getSkillGroups, createTrashChoices } from './skill-groups.ts'

function findLoadingAgents(skill: Skill, library: LibraryCheckContext): AgentId[] {
  if (getSkillReaders(skill).length > 0)
    return getGroupAgents(getSkillGroups(library).filter(({ names }) => names.has(skill.id)))
  const canDiscover = (agent: AgentId) =>
    skill.locations.some((location) => !findReachabilityProblem(agent, location, skill))
  return TESTED_AGENT_IDS.filter((agent) => canDiscover(agent) && getLoadResult(agent, skill).loads)
}

export const backupLoads: LibraryRule = {
  id: 'backup-loads',
  severity: 'warning',
  impact: 'selection',
  needs: 'library',
  description:
    'An agent loads a backup (`notes copy`, `.notes-backup`), an archived skill, or a sample inside another skill.',
  check: (library) =>
    library.skills.flatMap((skill): LibraryReport[] => {
      const originalSkill = findOriginalSkill(skill, library.skills)
      if (isReadOnly(skill) || !(originalSkill || skill.locations.every(isArchiveOrSampleLocation))) return []
      const agents = findLoadingAgents(skill, library)
      if (agents.length === 0) return []
      const values = {
        path: skill.locations[0]?.segments.join('/') ?? '',
        original: originalSkill?.directoryName ?? '',
      }
      if (originalSkill)
        return [{ skills: [skill, originalSkill], agents, values, choices: createTrashChoices([skill]) }]
      return [{ skills: [skill], agents, values, message: 'check.backup-loads.putAway' }]
    }),
}
