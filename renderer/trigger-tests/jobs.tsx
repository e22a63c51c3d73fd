import type { JobRequest } from '../../shared/ipc/trigger-tests.ts'
import { showDialog } from '../components/dialog.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { confirmModelRun } from '../llm/confirm-model-run.tsx'
import { SuggestionsDialog } from './suggestions-dialog.tsx'

/** Resolves once the job has started or the user has cancelled, without waiting for the job to finish. */
export async function startJob(request: JobRequest): Promise<void> {
  if (await confirmModelRun(() => invokeRequest('estimateJobCost', request), { canPaste: true })) void runJob(request)
}

async function runJob(request: JobRequest): Promise<void> {
  const { suggestions } = await invokeRequest('runJob', request)
  const { skillId } = request
  if (!suggestions || !skillId) return
  await showDialog((close) => <SuggestionsDialog skillId={skillId} suggestions={suggestions} onAdded={close} />)
}
