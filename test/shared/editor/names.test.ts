import toLatin from 'any-ascii'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { TESTED_AGENTS } from '../../../shared/agents/catalog.ts'
import { computeLoadResultFromBytes } from '../../../shared/agents/load-result.ts'
import {
  validateFilePath,
  createNameFromTitle,
  validateSkillName,
  normalizeFilePath,
} from '../../../shared/editor/names.ts'
import { formatSkillText } from '../../../shared/authoring/skill-files.ts'

test.each([
  ['会议纪要', 'hui-yi-ji-yao'],
  ['SQL 查询助手', 'sql-cha-xun-zhu-shou'],
  ['Ann’s Größe & café', 'anns-grosse-cafe'],
  ['Отчёт', 'otchet'],
  ['CON', 'con-skill'],
  ['synced', 'synced-skill'],
  ['../..', 'skill'],
])('%s is named %s', (title, name) => {
  expect(createNameFromTitle(title, toLatin, () => false)).toBe(name)
})

test('any titles give distinct names that every agent loads', async () => {
  const title = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 90 }),
    fc.constantFrom('1', 'no', 'null', '1e3', '纪'.repeat(70)),
  )
  const property = fc.property(fc.array(title, { maxLength: 6 }), (titles) => {
    const usedNames = new Set()
    for (const title of [...titles, ...titles]) {
      const name = createNameFromTitle(title, toLatin, (candidate) => usedNames.has(candidate))
      expect([validateSkillName(name), usedNames.has(name)]).toEqual([undefined, false])
      usedNames.add(name)
      const bytes = new TextEncoder().encode(formatSkillText({ name, description: 'Helps.' }, 'Stir.'))
      for (const { id } of TESTED_AGENTS)
        expect(computeLoadResultFromBytes(id, bytes, name)).toMatchObject({ loads: true, name })
    }
  })
  await fc.assert(property, { seed: 4, numRuns: 60 })
})

test('a file path must stay inside the skill and be valid on every platform', () => {
  expect(normalizeFilePath(' .\\scripts \\ run.py ')).toBe('scripts/run.py')
  for (const file of ['参考/笔记.md', '.gitignore', 'console.md']) expect(validateFilePath(file)).toBeUndefined()
  for (const file of ['', 'a/', '../a', '/a', 'C:/a', 'a?', 'a./b', 'aux.txt', '纪'.repeat(90)]) {
    expect(validateFilePath(file), file).toBeDefined()
  }
})
