import { useEffect, useState } from 'react'
import type { JobState } from '../../shared/ipc/jobs.ts'
import { Progress } from '../components/status.tsx'
import { invokeRequest, subscribeToEvent } from '../ipc-client.ts'

/** Shows the progress of job `id` while it runs, and cancels it on unmount. */
export function BackupProgress({ id, label }: { id: 'backup' | 'backup-restore'; label: string }) {
  const [job, setJob] = useState<JobState>()
  useEffect(() => {
    const unsubscribe = subscribeToEvent('jobChanged', (state) => state.id === id && setJob(state))
    return () => {
      unsubscribe()
      void invokeRequest('cancelJob', { id })
    }
  }, [id])
  return job?.status === 'running' && <Progress label={label} completed={job.completedCount} total={job.totalCount} />
}
