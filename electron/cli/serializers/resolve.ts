import type { Rewording, VerificationRow } from '../../../shared/ipc/overlaps.ts'
import type { Message } from '../../../shared/messages/message.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import type { ResolutionStatus } from '../../../shared/overlaps/verification.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import type { Library } from '../../library/library.ts'

interface ResolutionReport {
  readonly changes: readonly Rewording[]
  readonly status: ResolutionStatus
  readonly warnings: readonly Message[]
  readonly rows: readonly VerificationRow[]
}

export function serializeResolution(library: Library, report: ResolutionReport, t: Translate) {
  const getSkillName = (id: SkillId) => getSkillDocument(library.getSkill(id)).name
  return {
    changes: report.changes.map(({ skillId, before, after }) => ({ name: getSkillName(skillId), before, after })),
    status: report.status,
    warnings: report.warnings.map((warning) => t(warning)),
    checks: report.rows.map(({ request, expectedSkillId, before, after }) => ({
      query: request,
      expected: expectedSkillId && getSkillName(expectedSkillId),
      before: before?.outcome ?? 'not-measured',
      after: after?.outcome ?? 'not-measured',
    })),
  }
}
