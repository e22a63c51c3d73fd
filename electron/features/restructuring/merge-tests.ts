import { isDeepStrictEqual } from 'node:util'
import type { CaseDefinition, OutputCase } from '../../../shared/evaluation/case.ts'
import type { SkillId } from '../../../shared/skill/skill.ts'
import type { TestCase } from '../../../shared/trigger-tests/suite.ts'
import type { FileMap } from '../evaluation/skill-files.ts'
import { computeCaseId, type OutputSuite } from '../evaluation/suites-file.ts'

/** Returns the trigger cases to add or replace, so that none refers to `absorbedId`. */
export function mergeTriggerCases(cases: readonly TestCase[], retainedId: SkillId, absorbedId: SkillId): TestCase[] {
  const toMergedId = (id: SkillId) => (id === absorbedId ? retainedId : id)
  const retainedQueries = new Set(cases.filter(({ skillId }) => skillId === retainedId).map(({ query }) => query))
  return cases
    .filter(({ skillId, other }) => skillId === absorbedId || other === absorbedId)
    .map((testCase): TestCase => {
      const [skillId, other] = [toMergedId(testCase.skillId), testCase.other && toMergedId(testCase.other)]
      return skillId === other
        ? { ...testCase, skillId, kind: 'trigger', other: undefined }
        : { ...testCase, skillId, other }
    })
    .filter(({ skillId, kind, query }) => skillId !== retainedId || kind === 'trigger' || !retainedQueries.has(query))
}

interface AbsorbedCases {
  readonly cases: readonly OutputCase[]
  readonly files: FileMap
  readonly newPaths: ReadonlyMap<string, string>
}

/** Adds the absorbed skill's output cases to `suite`. Two cases with one request get both checklists. */
export function mergeOutputCases(
  suite: OutputSuite,
  retainedCases: readonly OutputCase[],
  { cases, files, newPaths }: AbsorbedCases,
): OutputSuite {
  const savedCases = new Map(suite.cases.map((definition) => [computeCaseId(definition), definition]))
  const disabledIds = new Set(suite.disabledIds)
  for (const { prompt, checks, reference, isDisabled, files: inputs } of cases) {
    const movedInputs = inputs.map((input) => {
      const newPath = newPaths.get(files.has(input.name) ? input.name : `evals/${input.name}`)
      return input.text === undefined && newPath ? { name: newPath } : input
    })
    const definition: CaseDefinition = { prompt, checks, reference, files: movedInputs }
    const id = computeCaseId(definition)
    const existing = savedCases.get(id) ?? retainedCases.find((testCase) => testCase.id === id)
    if (isDisabled && !existing) disabledIds.add(id)
    if (existing && (isDisabled || isDeepStrictEqual(existing.checks, checks))) continue
    savedCases.set(id, {
      prompt,
      files: existing?.files ?? movedInputs,
      checks: [...new Set([...(existing?.checks ?? []), ...checks])],
      reference: existing?.reference ?? reference,
    })
  }
  return { cases: [...savedCases.values()], disabledIds: [...disabledIds] }
}
