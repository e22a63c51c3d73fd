import path from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import type { AddCasesResult, ImportResult } from '../../../shared/ipc/queries.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import type { ColumnAnswer } from '../../../shared/trigger-tests/column-question.ts'
import { createSkillFinder, type QueryRow } from '../../../shared/trigger-tests/row-expectation.ts'
import type { Library } from '../../library/library.ts'
import type { SuiteStore } from './suite-store.ts'
import { convertRowsToCases, serializeCases, parsePastedQueries } from './queries/suite-exchange.ts'
import type { TestCase } from '../../../shared/trigger-tests/suite.ts'
import { AmbiguousColumnError } from './queries/expectation-columns.ts'
import { readQueriesFile } from './queries/file.ts'
import { retryWhileLocked } from '../../platform/retry-locked.ts'

type CaseDefaults = Partial<Omit<TestCase, 'id' | 'query'>>

interface PendingImport {
  readonly file: string
  readonly skillId?: SkillId
  readonly answers: readonly ColumnAnswer[]
}

/**
 * Queries are unique within a suite, so one of two contradictory rows would be stored with the opposite expectation.
 */
function rejectContradictions(cases: readonly Omit<TestCase, 'id'>[]): void {
  const getKey = ({ skillId, query }: Omit<TestCase, 'id'>) => `${skillId} ${query.trim()}`
  const positiveKeys = new Set(cases.filter(({ kind }) => kind === 'trigger').map(getKey))
  const conflict = cases.find((item) => item.kind !== 'trigger' && positiveKeys.has(getKey(item)))
  if (conflict) throw new UserFacingError('tests.importConflict', { query: conflict.query.slice(0, 80) })
}

/** Adds pasted or imported queries to the suites, and exports the suites. */
export class CaseExchangeService {
  private readonly library: Library
  private readonly suites: SuiteStore
  /** The renderer never sends paths, so the path of an import that awaits a column answer is stored here. */
  private pendingImport?: PendingImport

  constructor(library: Library, suites: SuiteStore) {
    this.library = library
    this.suites = suites
  }

  pasteCases({ text, ...defaults }: CaseDefaults & { text: string }): AddCasesResult {
    return this.addRows(parsePastedQueries(text, { isSkillName: this.createSkillNamePredicate() }), defaults)
  }

  async importFile(file: string, skillId?: SkillId, answers: readonly ColumnAnswer[] = []): Promise<ImportResult> {
    this.pendingImport = undefined
    try {
      const { rows, skippedSheets } = await readQueriesFile(file, {
        answers,
        isSkillName: this.createSkillNamePredicate(),
      })
      return { ...this.addRows(rows, { skillId }), skippedSheets }
    } catch (error) {
      if (!(error instanceof AmbiguousColumnError)) throw error
      this.pendingImport = { file, skillId, answers }
      return { question: error.question }
    }
  }

  async answerImportQuestion(answer: ColumnAnswer): Promise<ImportResult | null> {
    if (!this.pendingImport) return null
    const { file, skillId, answers } = this.pendingImport
    return this.importFile(file, skillId, [...answers, answer])
  }

  getExportFileName(format: 'json' | 'csv', skillId?: SkillId): string {
    return `${skillId ? this.library.getSkill(skillId).directoryName : 'skills'}-tests.${format}`
  }

  async exportCases(
    file: string,
    format: 'json' | 'csv',
    skillId?: SkillId,
  ): Promise<{ fileName: string; privateCount?: number }> {
    const getSkillName = (id: SkillId) => getSkillDocument(this.library.getSkill(id)).name
    const cases = this.suites.getCases(skillId)
    const exportedCases = cases.filter(({ isPrivate }) => !isPrivate)
    await retryWhileLocked(() => writeFileAtomic(file, serializeCases(exportedCases, getSkillName, format)))
    return { fileName: path.basename(file), privateCount: cases.length - exportedCases.length || undefined }
  }

  private createSkillNamePredicate(): (name: string) => boolean {
    const findSkills = createSkillFinder(this.library.state.skills)
    return (name) => findSkills(name).length > 0
  }

  private addRows(rows: readonly QueryRow[], defaults: CaseDefaults): AddCasesResult {
    const { cases, unknown } = convertRowsToCases(rows, createSkillFinder(this.library.state.skills), defaults)
    const [name] = unknown
    if (cases.length === 0)
      throw name ? new UserFacingError('tests.importUnknown', { name }) : new UserFacingError('tests.importNoSkill')
    rejectContradictions(cases)
    return { ...this.suites.mergeCases(cases).counts, unknownNames: unknown }
  }
}
