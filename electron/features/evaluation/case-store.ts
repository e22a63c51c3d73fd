import path from 'node:path'
import { MAX_CASES, type CaseDefinition, type OutputCase } from '../../../shared/evaluation/case.ts'
import { EVALS_FILE, MAX_EVALS_FILE_BYTES, parseEvalsFile } from '../../../shared/evaluation/evals-file.ts'
import { findCaseError } from '../../../shared/evaluation/validate-case.ts'
import { createMessage, UserFacingError, type Message } from '../../../shared/messages/message.ts'
import type { EventBus } from '../../platform/events.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { createFileContent, type FileContent, type FileMap } from './skill-files.ts'
import { computeCaseId, openOutputSuiteFile, type OutputSuite } from './suites-file.ts'

/** A case with the contents of its input files. */
export interface LoadedCase {
  readonly testCase: OutputCase
  readonly inputs: FileMap
}

/** Some `evals.json` files list the skill's own material as inputs, which would hand the skill to the baseline. */
const isSkillMaterial = (name: string, prompt: string) =>
  /^(SKILL\.md$|README\.md$|references\/|scripts\/|templates\/)/i.test(name) &&
  !prompt.includes(path.posix.basename(name))

/** Resolves input paths against `skillFiles`: from the skill's root, or else from `evals/`. */
export function loadCase(
  definition: CaseDefinition,
  skillFiles: FileMap,
  fields: Partial<Pick<OutputCase, 'id' | 'origin' | 'isDisabled'>> = {},
): LoadedCase {
  let error = findCaseError(definition)
  const inputs = new Map<string, FileContent>()
  const checklistHash = skillFiles.get(EVALS_FILE)?.hash
  for (const { name, text } of definition.files) {
    if (text === undefined && isSkillMaterial(name, definition.prompt)) continue
    const content =
      text === undefined ? (skillFiles.get(name) ?? skillFiles.get(`evals/${name}`)) : createFileContent(text)
    if (content && content.hash !== checklistHash) inputs.set(name, content)
    else
      error ??= createMessage(content ? 'evaluation.case.checklistAsInput' : 'evaluation.case.badInput', { file: name })
  }
  const defaults = { id: computeCaseId(definition), origin: 'saved', isDisabled: false } as const
  return { testCase: { ...definition, ...defaults, ...fields, error }, inputs }
}

function readShippedCases(skillFiles: FileMap): { definitions: CaseDefinition[]; error?: Message } {
  const file = skillFiles.get(EVALS_FILE)
  try {
    if (file && file.size > MAX_EVALS_FILE_BYTES)
      throw new UserFacingError('evaluation.file.tooLarge', { limit: MAX_EVALS_FILE_BYTES / 1e6 })
    return { definitions: file ? parseEvalsFile(file.read()) : [] }
  } catch (error) {
    if (error instanceof UserFacingError) return { definitions: [], error: error.reason }
    throw error
  }
}

/** Stores cases in the data directory under the skill's key, so that they follow a rename and leave the skill as it is. */
export class OutputCaseStore {
  private readonly host: HostEnvironment
  private readonly events: EventBus

  constructor(host: HostEnvironment, events: EventBus) {
    this.host = host
    this.events = events
  }

  /** Returns the shipped cases, then the saved ones. A saved case replaces the shipped one with the same id. */
  loadCases(key: string, skillFiles: FileMap): { cases: LoadedCase[]; shippedError?: Message } {
    const { cases: savedCases, disabledIds } = this.openFile(key).read()
    const { definitions, error } = readShippedCases(skillFiles)
    const entries = new Map<string, readonly [CaseDefinition, OutputCase['origin']]>()
    for (const [id, repeats] of Map.groupBy(definitions, computeCaseId))
      for (const [index, definition] of repeats.entries())
        entries.set(index > 0 ? `${id}-${index}` : id, [definition, 'shipped'])
    for (const definition of savedCases) entries.set(computeCaseId(definition), [definition, 'saved'])
    const cases = [...entries].map(([id, [definition, origin]]) =>
      loadCase(definition, skillFiles, { id, origin, isDisabled: disabledIds.includes(id) }),
    )
    return { cases, shippedError: error }
  }

  /** Adds `definitions`, or replaces the cases with their ids. A shipped `replacedCase` is disabled instead of deleted. */
  saveCases(key: string, definitions: readonly CaseDefinition[], replacedCase?: OutputCase): void {
    const error = definitions.map(findCaseError).find(Boolean)
    if (error) throw new UserFacingError(error.id, error.values)
    const savedIds = definitions.map(computeCaseId)
    this.updateSuite(key, ({ cases, disabledIds }) => {
      const retainedCases = cases.flatMap((saved) => (computeCaseId(saved) === replacedCase?.id ? definitions : saved))
      const casesById = new Map([...retainedCases, ...definitions].map((saved) => [computeCaseId(saved), saved]))
      if (casesById.size > MAX_CASES) throw new UserFacingError('evaluation.tooManyCases', { limit: MAX_CASES })
      return {
        cases: [...casesById.values()],
        disabledIds: [...disabledIds, ...(replacedCase?.origin === 'shipped' ? [replacedCase.id] : [])].filter(
          (id) => !savedIds.includes(id),
        ),
      }
    })
  }

  copyCases(sourceKey: string, targetKey: string): void {
    const { cases, disabledIds } = this.openFile(sourceKey).read()
    this.saveCases(targetKey, cases)
    this.setCasesDisabled(targetKey, disabledIds, true)
  }

  removeCase(key: string, caseId: string): void {
    this.updateSuite(key, (suite) => ({
      ...suite,
      cases: suite.cases.filter((saved) => computeCaseId(saved) !== caseId),
    }))
  }

  setCasesDisabled(key: string, caseIds: readonly string[], isDisabled: boolean): void {
    this.updateSuite(key, (suite) => ({
      ...suite,
      disabledIds: [...suite.disabledIds.filter((id) => !caseIds.includes(id)), ...(isDisabled ? caseIds : [])],
    }))
  }

  private updateSuite(key: string, transform: (suite: OutputSuite) => OutputSuite): void {
    this.openFile(key).update(transform, { deletesIfInitial: true })
    this.events.emit('outputTestsChanged', null)
  }

  private openFile(key: string) {
    return openOutputSuiteFile(this.host, key, (notice) => this.events.emit('noticePosted', notice))
  }
}
