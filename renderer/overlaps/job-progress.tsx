import { useEffect, useState } from 'react'
import type { JobId, JobState } from '../../shared/ipc/jobs.ts'
import { LoadingIndicator } from '../components/layout.tsx'
import { Progress } from '../components/status.tsx'
import { subscribeToEvent } from '../ipc-client.ts'

export function JobProgress({ jobId, label }: { jobId: JobId; label: string }) {
  const [job, setJob] = useState<JobState>()
  useEffect(() => subscribeToEvent('jobChanged', (state) => state.id === jobId && setJob(state)), [jobId])
  if (!job || job.totalCount < 2) return <LoadingIndicator label={label} />
  return <Progress label={label} completed={job.completedCount} total={job.totalCount} />
}
