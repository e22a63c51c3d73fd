import type { AgentSetup } from '../agents/agent.ts'
import type { Listing } from '../agents/listing.ts'
import type { ProposedChange, ChangeStep } from '../changes/change.ts'
import { createMessage, type Message } from '../messages/message.ts'
import { getSkillDocument } from '../skill/document.ts'
import { replaceSkillText, type Skill } from '../skill/skill.ts'
import { applyEdits, type TextEdit } from '../skill/text-edit.ts'
import { LIBRARY_RULES, runLibraryRules, runSkillRules, SKILL_RULES, type RuleResult } from './engine.ts'
import type { CheckContext, Finding } from './finding.ts'
import type { Fix, Rule } from './rule.ts'

/** The subset of library state from which fixes are computed. */
export interface FixContext {
  readonly agents: readonly AgentSetup[]
  readonly skills: readonly Skill[]
  readonly listings: readonly Listing[]
  readonly checkContext: CheckContext
}

export interface FixOption {
  readonly label: Message
  readonly change: ProposedChange
}

export interface DraftFix {
  readonly label: Message
  readonly edits: readonly TextEdit[]
}

/** Each round applies one fix, and a file has at most one fix of each kind at a time. */
const MAX_FIX_ROUNDS = 30

const toLibraryCheckContext = ({ checkContext, agents, skills, listings }: FixContext) => ({
  ...checkContext,
  agents,
  skills,
  listings,
})
const filterRulesByFinding = <RuleType extends Rule>(rules: readonly RuleType[], { rule }: Finding) =>
  rules.filter(({ id }) => id === rule)

function applyTextFixes(skill: Skill, fixes: readonly Fix[]): Skill {
  const decodedText = fixes.find((fix) => fix.decodedText !== undefined)?.decodedText
  const edits = fixes.flatMap((fix) => fix.edits ?? [])
  if (decodedText === undefined && edits.length === 0) return skill
  return replaceSkillText(skill, decodedText ?? applyEdits(getSkillDocument(skill).text, edits))
}

/** The write targets the file's original path, so it must precede `moves`. */
function createFixSteps(originalSkill: Skill, fixedSkill: Skill, moves: readonly ChangeStep[]): ChangeStep[] {
  if (fixedSkill === originalSkill || originalSkill.source.kind !== 'file' || fixedSkill.source.kind !== 'file')
    return [...moves]
  const { fileName: file, bytes: base } = originalSkill.source
  return [{ kind: 'write', directory: originalSkill.path, file, bytes: fixedSkill.source.bytes, base }, ...moves]
}

/** Returns the fixes for `finding`: one if it is `automatic`, and none if it no longer occurs. */
export function getFixOptions(finding: Finding, fixContext: FixContext): FixOption[] {
  const firstSkill = fixContext.skills.find(({ id }) => id === finding.skillIds[0])
  const results = [
    ...(firstSkill
      ? runSkillRules(firstSkill, fixContext.checkContext, filterRulesByFinding(SKILL_RULES, finding))
      : []),
    ...runLibraryRules(toLibraryCheckContext(fixContext), filterRulesByFinding(LIBRARY_RULES, finding)),
  ]
  const { skill, fixes = [] } = results.find((result) => result.finding.key === finding.key) ?? {}
  if (!skill) return []
  return fixes.map((fix) => {
    const steps = createFixSteps(skill, applyTextFixes(skill, [fix]), fix.steps ?? [])
    return { label: fix.label, change: { reason: 'fix', title: fix.label, steps } }
  })
}

/** Returns the text-only fixes of a `checkSkill` finding, for the editor to apply to `draft`. */
export function getDraftFixes(finding: Finding, draft: Skill, context: CheckContext): DraftFix[] {
  const results = runSkillRules(draft, context, filterRulesByFinding(SKILL_RULES, finding))
  const fixes = results.find((result) => result.finding.key === finding.key)?.fixes ?? []
  return fixes.flatMap(({ label, edits, steps }) => (edits && !steps ? [{ label, edits }] : []))
}

type FindingFilter = (finding: Finding) => boolean

const getAutomaticFixes = (results: readonly RuleResult[], shouldFix: FindingFilter) =>
  results.flatMap(({ finding, fixes }) => (finding.fix === 'automatic' && shouldFix(finding) ? fixes : []))

const collectSteps = (fixes: readonly Fix[]) => fixes.flatMap(({ steps = [] }) => steps)

/** Applies text fixes in memory until none remain, so that the result is idempotent. */
function computeAutomaticSteps(skill: Skill, context: CheckContext, shouldFix: FindingFilter): ChangeStep[] {
  let currentSkill = skill
  for (let round = 0; round < MAX_FIX_ROUNDS; round++) {
    const fixes = getAutomaticFixes(runSkillRules(currentSkill, context), shouldFix)
    // One fix per round, so that a text move and an adjacent edit cannot conflict.
    const nextSkill = applyTextFixes(currentSkill, fixes.filter((fix) => !fix.steps).slice(0, 1))
    if (nextSkill === currentSkill) return createFixSteps(skill, currentSkill, collectSteps(fixes))
    currentSkill = nextSkill
  }
  return []
}

/** Combines every automatic fix for `skills` into one change, which has no steps if there is nothing to fix. */
export function createFixAllChange(
  fixContext: FixContext,
  skills: readonly Skill[] = fixContext.skills,
  shouldFix: FindingFilter = () => true,
): ProposedChange {
  const selectedSkills = new Set(skills)
  const libraryResults = runLibraryRules(toLibraryCheckContext(fixContext)).filter(
    ({ skill }) => skill && selectedSkills.has(skill),
  )
  const moves = collectSteps(getAutomaticFixes(libraryResults, shouldFix))
  // A directory is unnested before its files are renamed, and a standalone file is fixed before it moves into a new
  // directory.
  const steps = [
    ...moves.filter(({ kind }) => kind === 'unnest'),
    ...skills.flatMap((skill) => computeAutomaticSteps(skill, fixContext.checkContext, shouldFix)),
    ...moves.filter(({ kind }) => kind !== 'unnest'),
  ]
  return { reason: 'fix', title: createMessage('check.fixAll'), steps }
}
