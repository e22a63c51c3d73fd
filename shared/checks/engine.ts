import { getAgentName } from '../agents/catalog.ts'
import { memoize } from '../memoize.ts'
import { createMessage, toErrorMessage } from '../messages/message.ts'
import { getSkillDocument, isExecutableFrontMatter } from '../skill/document.ts'
import { isReadOnly, type Skill, type SkillId } from '../skill/skill.ts'
import { toFindingLocation } from './excerpt.ts'
import type { CheckContext, Finding, LibraryCheckContext, Severity } from './finding.ts'
import { needsConfirmation } from './placement/needs-confirmation.ts'
import type { Fix, Report, Rule, RuleContext } from './rule.ts'
import { RULES } from './rules.ts'
import { getSkillFileName, isSkillPartReadable, getTargetAgents } from './rule-context.ts'

const ALL_RULES: readonly Rule[] = Object.values(RULES).flat()
export const SKILL_RULES = ALL_RULES.filter((rule) => rule.needs !== 'library')
export const LIBRARY_RULES = ALL_RULES.filter((rule) => rule.needs === 'library')

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'tip']
export const compareBySeverity = (a: Finding, b: Finding) =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)

/** A finding plus its fixes, which are not sent to the renderer. */
export interface RuleResult {
  readonly finding: Finding
  /** The skill that text edits apply to. */
  readonly skill?: Skill
  readonly fixes: readonly Fix[]
}

/**
 * Text edits require a UTF-8 file: saving a file in another encoding would change bytes that the preview does not show.
 */
function getApplicableFixes({ automaticFix, choices = [] }: Report, skills: readonly Skill[]): readonly Fix[] {
  const [skill] = skills
  if (!skill || (skills.length === 1 && isReadOnly(skill))) return []
  // No fixes for executable front matter: fixing the skill's encoding, name or location would let an agent run it.
  if (getSkillDocument(skill).problems.some(isExecutableFrontMatter)) return []
  const canEdit = !isReadOnly(skill) && getSkillDocument(skill).encoding === 'utf-8'
  return (automaticFix ? [automaticFix] : choices).filter(({ edits }) => !edits || (canEdit && edits.length > 0))
}

/** Memoized, because a library rule reports the same span of an unchanged skill whenever another skill changes. */
const getLocator = memoize((skill: Skill) =>
  memoize((range: NonNullable<Report['range']>) =>
    // A line of SKILL.md has a `text` too, which is not the file's text.
    toFindingLocation(
      'file' in range ? range : { ...range, file: getSkillFileName(skill), text: getSkillDocument(skill).text },
    ),
  ),
)

function createRuleResult(rule: Rule, report: Report, skills: readonly Skill[]): RuleResult {
  const { range, about = '', agents = [], impact = rule.impact, cause, blocksInstall } = report
  const [skill] = skills
  const skillIds = skills.map(({ id }) => id)
  const values = agents.length > 0 ? { agents: agents.map(getAgentName), ...report.values } : report.values
  const fixes = getApplicableFixes(report, skills)
  const isAutomatic = report.automaticFix && skill && !needsConfirmation(skill, report.automaticFix)
  const finding: Finding = {
    key: `${rule.id}:${skillIds.toSorted().join()}:${about}`,
    rule: rule.id,
    severity: report.severity ?? rule.severity,
    ...(impact && { impact }),
    ...(cause && { cause }),
    ...(blocksInstall && { blocksInstall }),
    skillIds,
    agents,
    title: createMessage(`check.${rule.id}.title`, values),
    message: createMessage(report.message ?? `check.${rule.id}.message`, values),
    advice: createMessage(report.advice ?? `check.${rule.id}.advice`, values),
    location: range && skill && getLocator(skill)(range),
    ...(report.missingPrograms && { missingPrograms: report.missingPrograms }),
    ...(report.repair && { repair: report.repair }),
    fix: fixes.length === 0 && !report.repair ? undefined : isAutomatic ? 'automatic' : 'choice',
  }
  return { finding, skill, fixes }
}

/**
 * A rule that throws loses only its own result. The finding has the rule's id and severity, so an unchecked skill does
 * not pass.
 */
function createFailureResult(rule: Rule, error: unknown, skillIds: readonly SkillId[]): RuleResult {
  const finding: Finding = {
    key: `${rule.id}:${skillIds.join()}:unchecked`,
    rule: rule.id,
    severity: rule.severity,
    skillIds,
    agents: [],
    title: createMessage('finding.unchecked'),
    message: toErrorMessage(error),
    advice: createMessage('finding.unchecked.advice', { rule: rule.id }),
  }
  return { finding, fixes: [] }
}

const isReportArray = (reports: Report | readonly Report[]): reports is readonly Report[] => Array.isArray(reports)

export function runSkillRules(skill: Skill, context: CheckContext, rules = SKILL_RULES): RuleResult[] {
  const ruleContext: RuleContext = { skill, doc: getSkillDocument(skill), context, agents: getTargetAgents(skill) }
  const isPartReadable = {
    folder: true,
    file: isSkillPartReadable(skill, 'file'),
    text: isSkillPartReadable(skill, 'text'),
    fields: isSkillPartReadable(skill, 'fields'),
  }
  const results: RuleResult[] = []
  for (const rule of rules) {
    try {
      const reports = isPartReadable[rule.needs] ? rule.check(ruleContext) : undefined
      if (!reports) continue
      for (const report of isReportArray(reports) ? reports : [reports])
        results.push(createRuleResult(rule, report, [skill]))
    } catch (error) {
      results.push(createFailureResult(rule, error, [skill.id]))
    }
  }
  return results
}

export function runLibraryRules(library: LibraryCheckContext, rules = LIBRARY_RULES): RuleResult[] {
  return rules.flatMap((rule) => {
    try {
      return rule.check(library).map((report) => createRuleResult(rule, report, report.skills))
    } catch (error) {
      return createFailureResult(rule, error, [])
    }
  })
}

/** Returns the findings that depend only on `skill`, most severe first. */
export function checkSkill(skill: Skill, context: CheckContext): Finding[] {
  return runSkillRules(skill, context)
    .map(({ finding }) => finding)
    .sort(compareBySeverity)
}

/** Returns the findings that depend on multiple skills, most severe first. */
export function checkLibrary(library: LibraryCheckContext): Finding[] {
  return runLibraryRules(library)
    .map(({ finding }) => finding)
    .sort(compareBySeverity)
}
