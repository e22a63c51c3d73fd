import { getLoadResult } from '../../agents/load-result.ts'
import { getAgentTraits } from '../../agents/traits.ts'
import type { ChangeStep } from '../../changes/change.ts'
import { createMessage } from '../../messages/message.ts'
import { getSkillDocument } from '../../skill/document.ts'
import { getDeclaredName, hasForeignFields, isSkillsDirectory } from '../../skill/intent.ts'
import { isSpecName } from '../../skill/limits.ts'
import type { Skill } from '../../skill/skill.ts'
import type { LibraryRule } from '../rule.ts'
import { getSkillFileName, getTargetAgents, resolveAncestorPath } from '../rule-context.ts'

/** A valid directory name on every platform. */
const SAFE_NAME = /^[\p{L}\p{N}][\p{L}\p{N} _-]{0,63}$/u

function getTargetDirectoryName(skill: Skill): string {
  const { name } = getSkillDocument(skill)
  return SAFE_NAME.test(name) ? name : skill.directoryName
}

/** A Markdown link whose target is a relative path, which a move would break. */
const RELATIVE_LINK = /\]\((?![a-z][a-z\d+.-]*:|[#/])[^)\s]/i

/** Whether the move needs no confirmation: the file is clearly a skill, and no link depends on its path. */
function isMoveCertain(skill: Skill, skills: readonly Skill[]): boolean {
  const document = getSkillDocument(skill)
  const name = getDeclaredName(document)
  const root = skill.locations[0]?.root
  if (!root || !name || hasForeignFields(document) || RELATIVE_LINK.test(document.body)) return false
  const siblings = skills.filter(
    ({ isStandaloneFile, source, locations }) =>
      !isStandaloneFile &&
      source.kind === 'file' &&
      locations.some((location) => location.root === root && location.segments.length === 1),
  )
  if (siblings.some((sibling) => getSkillDocument(sibling).body.includes(`../${getSkillFileName(skill)}`))) return false
  if (root.kind !== 'custom') return true
  return isSkillsDirectory(root) ? isSpecName(name) : name === skill.directoryName && siblings.length > 0
}

const getAffectedAgents = (skill: Skill) =>
  getTargetAgents(skill).filter(
    (agent) => !(getAgentTraits(agent).loadsNamedFiles && getLoadResult(agent, skill).loads),
  )

export const fileWithoutFolder: LibraryRule = {
  id: 'file-without-folder',
  severity: 'error',
  needs: 'library',
  description: 'A Markdown file with skill front matter lies directly in a skills folder.',
  check({ skills, files }) {
    const standaloneFiles = skills.filter(
      (skill) => skill.isStandaloneFile && skill.source.kind === 'file' && getAffectedAgents(skill).length > 0,
    )
    const skillsByTarget = Map.groupBy(standaloneFiles, (skill) =>
      resolveAncestorPath(skill, 1, getTargetDirectoryName(skill)).toLowerCase(),
    )
    return [...skillsByTarget.values()].flatMap((sameTargetSkills) =>
      sameTargetSkills.map((skill) => {
        const name = getTargetDirectoryName(skill)
        const isTargetAvailable =
          sameTargetSkills.length === 1 &&
          !files.exists(skill, `../${name}`) &&
          !skill.locations.some(({ isLink }) => isLink)
        const steps: ChangeStep[] = [
          { kind: 'adopt-file', path: skill.path, directory: resolveAncestorPath(skill, 1, name) },
        ]
        const adoptFix = { label: createMessage('check.fix.adopt'), steps }
        const report = { skills: [skill], agents: getAffectedAgents(skill), values: { file: getSkillFileName(skill) } }
        if (!isTargetAvailable) return report
        return isMoveCertain(skill, skills) ? { ...report, automaticFix: adoptFix } : { ...report, choices: [adoptFix] }
      }),
    )
  },
}
