import type { AddCasesResult, CaseCounts } from '../../shared/ipc/queries.ts'
import { createMessage } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { describeAddedCases } from '../../shared/trigger-tests/added-message.ts'
import type { ColumnAnswer } from '../../shared/trigger-tests/column-question.ts'
import { showDialog } from '../components/dialog.tsx'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { ColumnDialog } from './column-dialog.tsx'

export function showCasesAddedToast(counts: CaseCounts & Partial<AddCasesResult>): void {
  showToast(describeAddedCases(counts), {
    isError: Boolean(counts.unknownNames?.length || counts.skippedSheets?.length),
  })
}

export async function importCases(skillId?: SkillId): Promise<void> {
  let result = await invokeRequest('importCases', { skillId })
  while (result && 'question' in result) {
    const { question } = result
    const answer = await showDialog<ColumnAnswer>((close) => <ColumnDialog question={question} onAnswer={close} />)
    result = answer ? await invokeRequest('answerImportQuestion', { answer }) : null
  }
  if (result) showCasesAddedToast(result)
}

export async function exportCases(format: 'json' | 'csv', skillId?: SkillId): Promise<void> {
  const exportResult = await invokeRequest('exportCases', { skillId, format })
  if (!exportResult) return
  const { fileName, privateCount: count = 0 } = exportResult
  showToast(createMessage(count > 0 ? 'diagnosis.exportedWithoutPrivate' : 'tests.exported', { fileName, count }))
}
