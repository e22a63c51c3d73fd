import type { CaseCounts } from '../../../shared/ipc/queries.ts'
import { memoize } from '../../../shared/memoize.ts'
import { UserFacingError, type Message } from '../../../shared/messages/message.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import { MAX_CASES_PER_SKILL, type TestCase } from '../../../shared/trigger-tests/suite.ts'
import type { SkillKeyStore } from '../../changes/history/keys.ts'
import type { Library } from '../../library/library.ts'
import type { EventBus } from '../../platform/events.ts'
import type { StoredFile } from '../../storage/stored-file.ts'
import { computeJsonHash } from './json-hash.ts'
import { createSuitesFile, type StoredCase, type StoredSuites } from './suites-file.ts'
import { createSkillKeyMapper } from './skill-keys.ts'

/** The id is a content hash, so an edited case gets a new id and has no result. */
const getCaseId = memoize(({ query, kind, other }: StoredCase) => computeJsonHash([query, kind, other]).slice(0, 16))

const toPrivacyField = (isPrivate?: boolean) => (isPrivate ? { isPrivate } : {})

/** Stores each skill's test cases in the data directory, so that the skill's own directory is not modified. */
export class SuiteStore {
  private readonly library: Library
  private readonly skillKeys: SkillKeyStore
  private readonly events: EventBus
  private readonly file: StoredFile<StoredSuites>
  private cachedState?: StoredSuites

  constructor(library: Library, skillKeys: SkillKeyStore, events: EventBus) {
    this.library = library
    this.skillKeys = skillKeys
    this.events = events
    this.file = createSuitesFile(library.host, (notice: Message) => events.emit('noticePosted', notice))
  }

  private get state(): StoredSuites {
    return (this.cachedState ??= this.file.readOrInitial())
  }

  /** Call after other code has written the file. */
  reload(): void {
    this.cachedState = this.file.read()
    this.events.emit('testsChanged', null)
  }

  /** Returns the cases of `filterSkillId`, or of every skill in the library. */
  getCases(filterSkillId?: SkillId): TestCase[] {
    const suites = Object.entries(this.state.suites)
    if (suites.length === 0) return []
    const { getIdByKey } = createSkillKeyMapper(this.library.state, this.skillKeys)
    return suites.flatMap(([key, suite]) => {
      const skillId = getIdByKey(key)
      if (!skillId || skillId !== (filterSkillId ?? skillId)) return []
      return suite.map((testCase) => {
        const other = getIdByKey(testCase.other)
        const kind = testCase.kind === 'other' && !other ? 'avoid' : testCase.kind
        return {
          id: getCaseId(testCase),
          skillId,
          query: testCase.query,
          kind,
          other,
          ...toPrivacyField(testCase.isPrivate),
        }
      })
    })
  }

  /** Returns the skill key and case id of every stored case, including those of skills that are currently missing. */
  listStoredCaseIds(): [string, string][] {
    return Object.entries(this.state.suites).flatMap(([key, suite]) =>
      suite.map((testCase): [string, string] => [key, getCaseId(testCase)]),
    )
  }

  /** Returns a rollback function. */
  addCases(cases: readonly Omit<TestCase, 'id'>[]): () => void {
    return this.mergeCases(cases).undo
  }

  /** Queries are unique within a suite, so adding an existing query replaces its expectation. */
  mergeCases(
    cases: readonly Omit<TestCase, 'id'>[],
    replacedCaseId?: string,
  ): { counts: CaseCounts; undo: () => void } {
    const counts = { count: 0, existingCount: 0, changedCount: 0 }
    const { getKeyById } = createSkillKeyMapper(this.library.state, this.skillKeys)
    const casesBySkillKey = Map.groupBy(cases, ({ skillId }) => getKeyById(this.library.getSkill(skillId).id))
    const previousSuites = this.state.suites
    // A query stays private when it is edited, or added to another skill's suite.
    const privateCases = Object.values(previousSuites).flatMap((suite) => suite.filter(({ isPrivate }) => isPrivate))
    const privateQueries = new Set(privateCases.map(({ query }) => query))
    const replacesPrivateCase = privateCases.some((testCase) => getCaseId(testCase) === replacedCaseId)
    const getAddedQueries = (key: string) => new Set(casesBySkillKey.get(key)?.map(({ query }) => query.trim()))
    this.updateSuites([...casesBySkillKey.keys()], (suite, key) => {
      const addedCases = (casesBySkillKey.get(key) ?? []).flatMap(
        ({ skillId, query, kind, other, isPrivate }): StoredCase[] => {
          if (!query.trim()) return []
          const competitorKey = kind === 'other' && other && other !== skillId ? getKeyById(other) : undefined
          return [
            {
              query: query.trim(),
              kind: kind === 'other' && !competitorKey ? 'avoid' : kind,
              other: competitorKey,
              ...toPrivacyField(isPrivate || replacesPrivateCase || privateQueries.has(query.trim())),
            },
          ]
        },
      )
      const existingCases = suite.flatMap((testCase) =>
        getCaseId(testCase) === replacedCaseId ? addedCases : testCase,
      )
      const mergedCases = [
        ...new Map([...existingCases, ...addedCases].map((testCase) => [testCase.query, testCase])).values(),
      ]
      if (mergedCases.length > MAX_CASES_PER_SKILL)
        throw new UserFacingError('tests.tooMany', { limit: MAX_CASES_PER_SKILL })
      const previousIds = new Map(suite.map((testCase) => [testCase.query, getCaseId(testCase)]))
      for (const testCase of new Map(addedCases.map((draft) => [draft.query, draft])).values()) {
        const previousId = previousIds.get(testCase.query)
        counts[previousId ? (previousId === getCaseId(testCase) ? 'existingCount' : 'changedCount') : 'count']++
      }
      return mergedCases
    })
    const undo = () =>
      this.updateSuites([...casesBySkillKey.keys()], (suite, key) => {
        const queries = getAddedQueries(key)
        const previousCases = (previousSuites[key] ?? []).filter(({ query }) => queries.has(query))
        return [...suite.filter(({ query }) => !queries.has(query)), ...previousCases]
      })
    return { counts, undo }
  }

  removeCases(skillId: SkillId, ids: readonly string[]): void {
    const removedIds = new Set(ids)
    this.updateSuites([createSkillKeyMapper(this.library.state, this.skillKeys).getKeyById(skillId)], (suite) =>
      suite.filter((testCase) => !removedIds.has(getCaseId(testCase))),
    )
  }

  private updateSuites(
    keys: readonly string[],
    transformSuite: (suite: readonly StoredCase[], key: string) => StoredCase[],
  ): void {
    this.cachedState = this.file.update(({ suites }) => {
      const updatedEntries = keys.map((key) => [key, transformSuite(suites[key] ?? [], key)] as const)
      const entries = Object.entries({ ...suites, ...Object.fromEntries(updatedEntries) })
      return { suites: Object.fromEntries(entries.filter(([, suite]) => suite.length > 0)) }
    })
    this.events.emit('testsChanged', null)
  }
}
