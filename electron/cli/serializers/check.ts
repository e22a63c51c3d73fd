import { compareBySeverity } from '../../../shared/checks/engine.ts'
import type { Finding } from '../../../shared/checks/finding.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import { compareByName } from '../../../shared/name-order.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { FixResult } from '../../features/checks/check-service.ts'
import type { LibraryState } from '../../library/state.ts'

function serializeFinding(finding: Finding, t: Translate) {
  const { rule, severity, agents, location, fix } = finding
  const [title, message, advice] = [t(finding.title), t(finding.message), t(finding.advice)]
  return {
    rule,
    severity,
    message,
    fixable: fix === 'automatic',
    title,
    advice,
    agents,
    fix,
    location: location && {
      file: location.file,
      line: location.line,
      from: location.from,
      to: location.to,
      excerpt: location.excerpt,
    },
  }
}

export function serializeCheckReport({ skills, findings, byId }: LibraryState, t: Translate, fixResult?: FixResult) {
  const serializedFindings = findings
    .toSorted(compareBySeverity)
    .map((finding) => ({ ids: finding.skillIds, entry: serializeFinding(finding, t) }))
  const findingsBySkillId = Map.groupBy(
    serializedFindings.flatMap(({ ids, entry }) => ids.map((id) => ({ id, entry }))),
    ({ id }) => id,
  )
  const countBySeverity = (severity: string) => findings.filter((finding) => finding.severity === severity).length
  return {
    skills: skills
      .map((skill) => ({
        name: getSkillDocument(skill).name,
        path: skill.path,
        findings: findingsBySkillId.get(skill.id)?.map(({ entry }) => entry) ?? [],
      }))
      .sort(compareByName),
    library: serializedFindings
      .filter(({ ids }) => ids.length !== 1)
      .map(({ ids, entry }) => ({ ...entry, paths: ids.flatMap((id) => byId.get(id)?.path ?? []) })),
    summary: {
      skills: skills.length,
      errors: countBySeverity('error'),
      warnings: countBySeverity('warning'),
      tips: countBySeverity('tip'),
    },
    fixed: fixResult?.appliedFixes.map(({ path, finding }) => ({ path, rule: finding.rule, title: t(finding.title) })),
  }
}

export type CheckReport = ReturnType<typeof serializeCheckReport>
export type SerializedFinding = ReturnType<typeof serializeFinding>
