import { recordAdd, recordUpdate } from './install.ts'
import { recordCheck, recordErrors, recordSees, recordUsage } from './inspect.ts'
import { recordMatching, recordMcp, recordTriggerTests } from './matching.ts'
import { recordBackup, recordEnablement, recordExport, recordHistory } from './sharing.ts'

/** Each key names a file of expected outputs in `../08fef6a/`. */
export const SCENARIOS = {
  add: recordAdd,
  backup: recordBackup,
  check: recordCheck,
  enablement: recordEnablement,
  errors: recordErrors,
  export: recordExport,
  history: recordHistory,
  matching: recordMatching,
  mcp: recordMcp,
  sees: recordSees,
  test: recordTriggerTests,
  update: recordUpdate,
  usage: recordUsage,
}
