import type { ReportCounts } from '../../features/export/report-service.ts'

export const serializeReportResult = (file: string, { skillCount, findingCount, overlapCount }: ReportCounts) => ({
  file,
  skills: skillCount,
  findings: findingCount,
  overlaps: overlapCount,
})
