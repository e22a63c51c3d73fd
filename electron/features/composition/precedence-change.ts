import type { ChangeStep, ProposedChange } from '../../../shared/changes/change.ts'
import { getSkillFileName } from '../../../shared/checks/rule-context.ts'
import {
  findPrecedenceCycle,
  findPrecedences,
  isAboutPair,
  setPrecedence,
} from '../../../shared/composition/precedence.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { isReadOnly, type Skill } from '../../../shared/skill/skill.ts'
import { findCoListedSkills } from '../../library/skill-groups.ts'
import type { LibraryState } from '../../library/state.ts'
import { encodeUtf8 } from '../editor/contents.ts'

const getName = (skill: Skill) => getSkillDocument(skill).name
const listPrecedences = (skill: Skill) => findPrecedences(getSkillDocument(skill).text)

/** Undefined if neither skill names a leader, or if they name different ones. */
export function findLeader(a: Skill, b: Skill): Skill | undefined {
  const precedences = [a, b].flatMap(listPrecedences).filter((entry) => isAboutPair(entry, getName(a), getName(b)))
  return [a, b].find((skill) => precedences.length > 0 && precedences.every(({ leader }) => leader === getName(skill)))
}

/** Adds the same sentence to both skills, or to the one that can be edited. */
export function proposePrecedence(state: LibraryState, leader: Skill, follower: Skill): ProposedChange {
  const precedence = { leader: getName(leader), follower: getName(follower) }
  const names = Object.values(precedence)
  if (precedence.leader === precedence.follower || names.some((name) => /[`\r\n]/.test(name)))
    throw new UserFacingError('clash.lead.badNames', { names })
  const relatedSkills = [leader, follower].flatMap((skill) => [skill, ...findCoListedSkills(state, [skill])])
  const cycle = findPrecedenceCycle([...new Set(relatedSkills)].flatMap(listPrecedences), precedence)
  if (cycle) throw new UserFacingError('clash.lead.cycle', { ...precedence, chain: cycle.join(' → ') })

  const isEditable = (skill: Skill) => !isReadOnly(skill) && getSkillDocument(skill).encoding === 'utf-8'
  const lockedSkills = [leader, follower].filter((skill) => !isEditable(skill))
  const hasOppositePrecedence = lockedSkills
    .flatMap(listPrecedences)
    .some((entry) => entry.leader === precedence.follower && entry.follower === precedence.leader)
  if (lockedSkills.length === 2 || hasOppositePrecedence)
    throw new UserFacingError('clash.lead.readOnly', { names: lockedSkills.map(getName) })

  const steps = [leader, follower].filter(isEditable).flatMap((skill): ChangeStep | [] => {
    const doc = getSkillDocument(skill)
    const text = setPrecedence(doc, precedence)
    if (text === doc.text) return []
    const file = getSkillFileName(skill)
    return { kind: 'write', directory: skill.path, file, bytes: encodeUtf8(text), base: encodeUtf8(doc.text) }
  })
  return { reason: 'settle', title: createMessage('clash.lead.title', precedence), steps }
}
