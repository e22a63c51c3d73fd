import { expect, test } from 'vitest'
import { getOverBudgetSkillNames } from '../../../../shared/agents/listing.ts'
import { createDirectoryTree, createSharingFixture } from '../../../support/enablement.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'

test('a bulk preview predicts how many descriptions exceed the budget, for links and for switches', async () => {
  const names = Array.from({ length: 40 }, (_, index) => `s${index}`)
  const { services, previewEnablement, setEnabled } = createSharingFixture({
    ...createDirectoryTree('.claude', '.codex'),
    ...Object.fromEntries(
      names.map((name) => [`.agents/skills/${name}/SKILL.md`, createSkillMarkdown(name, 'word '.repeat(190))]),
    ),
  })
  const getBudgetWarnings = async (skillNames, isEnabled) =>
    (await previewEnablement(skillNames, 'claude-code', isEnabled)).warnings.filter(
      ({ id }) => id === 'sharing.caution.budget',
    )
  expect(await getBudgetWarnings(names.slice(0, 2), true)).toEqual([])

  const linkWarnings = await getBudgetWarnings(names, true)
  await setEnabled(names, 'claude-code', true)
  const listing = services.getLibrary().state.listings.find(({ agent }) => agent === 'claude-code')
  expect(linkWarnings).toMatchObject([{ values: { count: getOverBudgetSkillNames(listing).length } }])

  expect(await getBudgetWarnings(names, false)).toEqual([])
  await setEnabled(names, 'claude-code', false)
  expect(await getBudgetWarnings(names, true)).toEqual(linkWarnings)
})
