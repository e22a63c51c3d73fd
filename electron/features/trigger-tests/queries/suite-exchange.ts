import { stringify } from 'csv-stringify/sync'
import type { SkillId } from '../../../../shared/skill/skill.ts'
import type { ParseOptions } from './expectation-columns.ts'
import { parseQueries } from './parse.ts'
import { getWinnerName, type FindSkills, type QueryRow } from '../../../../shared/trigger-tests/row-expectation.ts'
import type { TestCase, CaseDraft } from '../../../../shared/trigger-tests/suite.ts'
import { escapeFormulaCell } from './table.ts'

/** Parses pasted text: one request per line, or any format that a queries file supports. */
export function parsePastedQueries(text: string, options?: ParseOptions): QueryRow[] {
  return parseQueries(text, { ...options, isPlainText: true })
}

/**
 * Assigns `rows` to suites. A row without a skill uses `defaults`; a row with an unknown skill is skipped and its name
 * is reported.
 */
export function convertRowsToCases(
  rows: readonly QueryRow[],
  findSkills: FindSkills,
  defaults: Partial<Omit<TestCase, 'id' | 'query'>>,
) {
  const cases: (CaseDraft & { skillId: SkillId })[] = []
  const unknownNames = new Set<string>()
  for (const row of rows) {
    const { query, skill, shouldTrigger, expectedSkill } = row
    const matchingIds = skill ? findSkills(skill) : []
    const skillId = skill ? (matchingIds.find((id) => id === defaults.skillId) ?? matchingIds[0]) : defaults.skillId
    const winnerName = getWinnerName(row)
    if (winnerName) {
      const winners = findSkills(winnerName)
      const winner = winners.find((id) => id === skillId) ?? winners[0]
      if (!winner) unknownNames.add(winnerName)
      else if (!skillId || skillId === winner) cases.push({ skillId: winner, query, kind: 'trigger' })
      else cases.push({ skillId, query, kind: 'other', other: winner })
      continue
    }
    const explicitFlag = shouldTrigger ?? (skill === null ? false : undefined)
    const other = explicitFlag === undefined ? defaults.other : findSkills(expectedSkill ?? '')[0]
    const isPositive = explicitFlag ?? (defaults.kind ?? 'trigger') === 'trigger'
    if (!skillId) unknownNames.add(skill ?? '')
    else if (isPositive) cases.push({ skillId, query, kind: 'trigger' })
    else cases.push({ skillId, query, kind: other ? 'other' : 'avoid', other })
  }
  return { cases, unknown: [...unknownNames] }
}

/** Uses skill-creator's format, plus the skill names that `skilldesk test` and an import need. */
export function serializeCases(
  cases: readonly TestCase[],
  getSkillName: (id: SkillId) => string,
  format: 'json' | 'csv',
): string {
  const rows = cases.map(({ query, kind, skillId, other }) => ({
    query,
    should_trigger: kind === 'trigger',
    skill: getSkillName(skillId),
    expected_skill: other && getSkillName(other),
  }))
  if (format === 'json') return `${JSON.stringify(rows, null, 2)}\n`
  return stringify(rows, {
    header: true,
    columns: ['query', 'should_trigger', 'skill', 'expected_skill'],
    // Excel detects UTF-8 only with a BOM.
    bom: true,
    quoted_string: true,
    record_delimiter: 'windows',
    cast: { string: escapeFormulaCell, boolean: (value) => ({ value: String(value), quoted_string: false }) },
  })
}
