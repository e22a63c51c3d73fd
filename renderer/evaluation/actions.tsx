import { createPriceMessage } from '../../shared/evaluation/prices.ts'
import type { RequestInput } from '../../shared/ipc/contract.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { showDialog } from '../components/dialog.tsx'
import { showSavedToast } from '../export/saved-toast.ts'
import { invokeRequest } from '../ipc-client.ts'
import { confirmModelRun } from '../llm/confirm-model-run.tsx'
import { DraftedCasesDialog } from './drafted-cases-dialog.tsx'

/** Resolves once the test has started or the user has canceled, without waiting for the test to finish. */
export async function startOutputTests(request: RequestInput<'runOutputTests'>): Promise<void> {
  let allowsScripts = false
  const isConfirmed = await confirmModelRun(() => invokeRequest('estimateOutputTests', request), {
    onScriptsAllowed: () => (allowsScripts = true),
    canPaste: true,
    sentContent: 'evaluation.sends.test',
    describePrice: createPriceMessage,
  })
  if (isConfirmed) void invokeRequest('runOutputTests', { ...request, allowsScripts })
}

export async function draftCases(skillId: SkillId): Promise<void> {
  const estimateCost = () => invokeRequest('estimateOutputDrafting', { skillId })
  if (
    !(await confirmModelRun(estimateCost, {
      canPaste: true,
      sentContent: 'evaluation.sends.draft',
      describePrice: createPriceMessage,
    }))
  )
    return
  const cases = await invokeRequest('draftOutputCases', { skillId })
  void showDialog((close) => <DraftedCasesDialog skillId={skillId} cases={cases} onSaved={close} />)
}

export async function exportOutputTests(skillId: SkillId): Promise<void> {
  const directory = await invokeRequest('exportOutputTests', { skillId })
  if (directory) showSavedToast(directory)
}
