import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { renderChecksDoc } from '../../../build/checks-doc.ts'
import { createRepairChanges } from '../../../electron/features/checks/repairs.ts'
import { SEVERITIES } from '../../../shared/checks/engine.ts'
import { createFixAllChange, getFixOptions } from '../../../shared/checks/fixes.ts'
import { RULES } from '../../../shared/checks/rules.ts'
import { LANGUAGES } from '../../../shared/messages/message.ts'
import { loadTranslator } from '../../../shared/messages/load-translator.ts'
import { VALID_CASE } from './cases/case.ts'
import { causes } from './cases/causes.ts'
import { contents } from './cases/contents.ts'
import { danger } from './cases/danger.ts'
import { library } from './cases/library.ts'
import { loading } from './cases/loading.ts'
import { wording } from './cases/wording.ts'
import { openCheckedLibrary } from './checked-library.ts'

const CASES = { ...loading, ...wording, ...library, ...causes, ...contents, ...danger }
const translators = await Promise.all(LANGUAGES.map(loadTranslator))
const resolveRepositoryPath = (path) => new URL(`../../../${path}`, import.meta.url)

test('a clean skill has no finding of any kind', () =>
  expect(openCheckedLibrary(VALID_CASE).library.state.findings).toEqual([]))

test('docs/checks.md is current: run `npm run docs:checks`', () => {
  expect(fs.readFileSync(resolveRepositoryPath('docs/checks.md'), 'utf8')).toBe(renderChecksDoc())
})

describe.each(Object.entries(RULES).flatMap(([category, rules]) => rules.map((rule) => ({ category, ...rule }))))(
  '$id',
  ({ id, category, severity: declaredSeverity }) => {
    const cases = CASES[id] ?? { valid: [] }
    const invalidCases = SEVERITIES.flatMap((severity) => (cases[severity] ?? []).map((tree) => ({ severity, tree })))

    test('has a file named after its id, and cases at its declared severity', () => {
      expect(fs.existsSync(resolveRepositoryPath(`shared/checks/${category}/${id}.ts`))).toBe(true)
      expect(invalidCases[0]?.severity).toBe(declaredSeverity)
      expect(cases.valid).not.toHaveLength(0)
    })

    test.each(cases.valid)('valid %#', (tree) => expect(openCheckedLibrary(tree).getRuleFindings(id)).toEqual([]))

    test.each(invalidCases)('$severity %#', async ({ severity, tree }) => {
      const { library, getRuleFindings, applyChange } = openCheckedLibrary(tree)
      expect(getRuleFindings(id).map((finding) => finding.severity)).toEqual([severity])
      const [finding] = getRuleFindings(id)
      const options = [
        ...getFixOptions(finding, library.state),
        ...createRepairChanges(library.state, finding).map((change) => ({ label: change.title, change })),
      ]
      for (const t of translators) {
        const texts = [finding.title, finding.message, finding.advice, ...options.map(({ label }) => label)]
        expect(texts.map((text) => t(text)).join('\n')).not.toMatch(/\{\{|check\.\w|undefined| {2}/)
      }
      if (severity === 'error' && category !== 'danger') {
        expect(library.state.findings.filter((otherFinding) => otherFinding.severity === 'error')).toEqual([finding])
      }

      expect(options.length > 0).toBe(finding.fix !== undefined)
      if (!finding.fix) return
      await applyChange(finding.fix === 'automatic' ? createFixAllChange(library.state) : options[0].change)
      expect(getRuleFindings(id)).toEqual([])
      expect(createFixAllChange(library.state).steps).toEqual([])
    })
  },
)
