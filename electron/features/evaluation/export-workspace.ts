import fs from 'node:fs'
import path from 'node:path'
import { EVALS_FILE } from '../../../shared/evaluation/evals-file.ts'
import { createVerdictMessage, type EvaluationReport } from '../../../shared/evaluation/report.ts'
import { createWorkspaceFiles } from '../../../shared/evaluation/skill-creator-format.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import { toUserFacingWriteError } from '../../platform/write-errors.ts'
import type { LoadedCase } from './case-store.ts'
import type { EvaluationSetup } from './run-store.ts'

export interface WorkspaceContent {
  readonly skillName: string
  readonly cases: readonly LoadedCase[]
  readonly result?: EvaluationReport & { readonly setup: EvaluationSetup }
}

export function assertEmptyDirectory(directory: string): void {
  const stats = fs.statSync(directory, { throwIfNoEntry: false })
  if (stats && (!stats.isDirectory() || fs.readdirSync(directory).length > 0))
    throw new UserFacingError('evaluation.export.notEmpty', { path: directory })
}

/** Returns `evals/evals.json` in skill-creator's dialect, and the input files that it names. */
export function createEvalsFiles(skillName: string, cases: readonly LoadedCase[]): Map<string, string | Uint8Array> {
  const files = new Map<string, string | Uint8Array>()
  const hashes = new Map<string, string>()
  const evals = cases.map(({ testCase, inputs }, index) => ({
    id: index + 1,
    prompt: testCase.prompt,
    expected_output: testCase.reference ?? '',
    files: [...(testCase.error ? [] : inputs)].map(([name, content]) => {
      // A request may mention a shipped input by its path.
      const isPathKept = name.startsWith('evals/') && (hashes.get(name) ?? content.hash) === content.hash
      const file = isPathKept ? name : `evals/files/case-${index + 1}/${name}`
      hashes.set(file, content.hash)
      files.set(file, content.read())
      return file
    }),
    expectations: testCase.checks,
  }))
  return files.set(EVALS_FILE, `${JSON.stringify({ skill_name: skillName, evals }, null, 2)}\n`)
}

/** Writes the cases and their results as skill-creator reads them. `directory` must be new or empty. */
export function writeWorkspace(directory: string, { skillName, cases, result }: WorkspaceContent, t: Translate): void {
  assertEmptyDirectory(directory)
  const files = createEvalsFiles(skillName, cases)
  if (result) {
    const conclusion = t(createVerdictMessage(result.summary, result.setup.baselineVersionId))
    for (const { name, text } of createWorkspaceFiles(result, { ...result.setup, skillName, conclusion }, t))
      files.set(name, text)
  }
  try {
    for (const [name, content] of files) {
      fs.mkdirSync(path.dirname(path.join(directory, name)), { recursive: true })
      fs.writeFileSync(path.join(directory, name), content, { flag: 'wx' })
    }
  } catch (error) {
    throw toUserFacingWriteError(error, directory)
  }
}
