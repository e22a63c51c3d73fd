import type { Measurement } from '../../../shared/overlaps/verification.ts'
import type { QueryResult } from '../trigger-tests/test-runner.ts'

export const toMeasurement = ({ outcome, counts, cause, isPasted }: QueryResult): Measurement => ({
  outcome,
  counts,
  cause,
  isPasted,
})
