import type { Finding } from './finding.ts'
import { isRequirement } from './requirements.ts'
import { getFileKind } from './texts.ts'

export const isInScript = ({ location }: Finding) => location !== undefined && getFileKind(location.file) === 'script'

/** Whether `finding` is about how a script is written, which only a programmer or an agent can act on. */
export const isScriptLint = (finding: Finding) => finding.impact === 'portability' && isInScript(finding)

/**
 * Whether `finding` stops a skill from loading, being selected or working, or is dangerous. Other findings appear only
 * on the skill's page.
 */
export function isInboxFinding(finding: Finding): boolean {
  const { severity, impact } = finding
  if (severity !== 'warning') return severity === 'error'
  return impact !== 'none' && (isRequirement(finding) || !isScriptLint(finding))
}

/** The findings that share one card. */
export type FindingGroup = readonly [Finding, ...Finding[]]

/**
 * Groups the findings of one rule and severity that have the same `cause`. A skill stays on the card of its first
 * cause, so that it appears once per rule. All requirements are one group.
 */
export function groupInboxFindings(findings: readonly Finding[]): FindingGroup[] {
  const groupKeyBySkill = new Map<string, string>()
  function getGroupKey(finding: Finding): string {
    const { key, title, severity, skillIds, cause } = finding
    if (isRequirement(finding)) return 'requirements'
    if (cause === undefined) return key
    const skillKey = `${title.id}:${severity}:${skillIds.join()}`
    const groupKey = groupKeyBySkill.get(skillKey) ?? `${title.id}:${severity}:${cause}`
    groupKeyBySkill.set(skillKey, groupKey)
    return groupKey
  }
  // Sorted, so that the groups do not depend on the order in which the findings arrived.
  const groupKeys = new Map(
    findings.toSorted((a, b) => (a.key < b.key ? -1 : 1)).map((finding) => [finding, getGroupKey(finding)]),
  )
  return [...Map.groupBy(findings, (finding) => groupKeys.get(finding)).values()] as [Finding, ...Finding[]][]
}

export const countInboxCards = (inbox: Iterable<Finding>) => groupInboxFindings([...inbox]).length
