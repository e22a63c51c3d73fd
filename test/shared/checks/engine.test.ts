import { expect, onTestFinished, test, vi } from 'vitest'
import { secretInFile } from '../../../shared/checks/danger/secret-in-file.ts'
import { createFixAllChange } from '../../../shared/checks/fixes.ts'
import { sameName } from '../../../shared/checks/library/same-name.ts'
import { createSkillCase, formatCaseSkill } from './cases/case.ts'
import { openCheckedLibrary } from './checked-library.ts'

test('a rule that throws is reported as a finding, and the other rules still run', () => {
  onTestFinished(() => void vi.restoreAllMocks())
  for (const rule of [secretInFile, sameName]) {
    vi.spyOn(rule, 'check').mockImplementation(() => {
      throw new RangeError('Too deep')
    })
  }
  const { library, getRuleFindings } = openCheckedLibrary(createSkillCase(`\uFEFF${formatCaseSkill()}`))
  const uncheckedFinding = { title: { id: 'finding.unchecked' }, message: { values: { detail: 'Too deep' } } }
  expect(getRuleFindings('secret-in-file')).toMatchObject([
    { ...uncheckedFinding, severity: 'error', skillIds: [expect.any(String)] },
  ])
  expect(getRuleFindings('same-name')).toMatchObject([{ ...uncheckedFinding, skillIds: [] }])
  expect(getRuleFindings('byte-order-mark')).toHaveLength(1)
  expect(createFixAllChange(library.state).steps).toHaveLength(1)
})
