import type { jobsRequests } from '../../../shared/ipc/jobs.ts'
import type { RequestHandlers } from '../../../shared/ipc/request.ts'
import type { AppServices } from '../../services.ts'

export function createJobsHandlers({ getJobRunner }: AppServices): RequestHandlers<typeof jobsRequests> {
  return { cancelJob: ({ id }) => getJobRunner().cancelJob(id) }
}
