import * as z from 'zod'
import type { Message } from '../messages/message.ts'
import { defineRequest } from './request.ts'

/** One id per kind of long task. */
export const JOB_IDS = [
  'download',
  'directory-search',
  'update-check',
  'skill-draft',
  'export',
  'report',
  'backup',
  'backup-restore',
  'usage-index',
  'model-connection',
  'trigger-test',
  'output-test',
  'output-case-drafting',
  'routing-measurement',
  'library-review',
  'clash-review',
  'instruction-improvement',
  'restructuring-suggestion',
  'conflict-confirmation',
  'description-shortening',
  'overlap-rewrite',
  'overlap-verification',
] as const
export type JobId = (typeof JOB_IDS)[number]

export interface JobState {
  readonly id: JobId
  readonly status: 'running' | 'completed' | 'canceled' | 'failed'
  readonly completedCount: number
  /** Zero until the task reports progress. */
  readonly totalCount: number
  readonly error?: Message
}

export const jobsRequests = {
  cancelJob: defineRequest().acceptInput({ id: z.enum(JOB_IDS) }),
}

export interface JobsEvents {
  jobChanged: JobState
}
