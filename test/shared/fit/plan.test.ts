import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Library } from '../../../electron/library/library.ts'
import { computeListing, overrideAgentSettings } from '../../../shared/agents/listing.ts'
import { computeFitPlan } from '../../../shared/fit/plan.ts'
import { generateAgentSkills } from '../../conformance/scenarios.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'

test('a plan describes the pinned skills under both rules, lists every skill, and leaves nothing for a second plan', async () => {
  const files = generateAgentSkills('claude-code', 80, (index) =>
    ['Plans meals. ', '整理纪要。'][index % 2].repeat(1 + ((index * 7) % 60)),
  )
  const { agents, skills: allSkills } = new Library(createTemporaryEnvironment(files).host).state
  const input = fc.record({
    skills: fc.subarray([...allSkills], { minLength: 3 }),
    pinCount: fc.nat(3),
    maxPercent: fc.option(fc.integer({ min: 2, max: 6 }), { nil: undefined }),
    mostUsedNames: fc.shuffledSubarray(
      allSkills.map(({ directoryName }) => directoryName),
      { maxLength: 10 },
    ),
  })
  await fc.assert(
    fc.asyncProperty(input, async ({ skills, pinCount, maxPercent, mostUsedNames }) => {
      const pinnedIds = skills.slice(skills.length - pinCount).map(({ id }) => id)
      const options = { pinnedIds, maxPercent, canEditFile: () => true }
      const agent = overrideAgentSettings(agents[0], { model: 'claude-haiku-4-5', mostUsedNames })
      const { budgetSettings, nameOnlySkills } = computeFitPlan(agent, skills, options)
      if (maxPercent === undefined) expect(nameOnlySkills).toEqual([])
      const switches = nameOnlySkills.map(
        ({ name }) => ({ matchBy: 'name', value: name, state: 'name-only', file: 'a' }) as const,
      )
      const editedAgent = overrideAgentSettings(agent, { ...budgetSettings, switches })
      for (const version of ['2.1.358', '2.1.361']) {
        const { entries } = computeListing(overrideAgentSettings(editedAgent, { version }), skills)
        expect(entries).toHaveLength(skills.length)
        expect(entries.filter(({ skillId, shown }) => pinnedIds.includes(skillId) && shown !== 'full')).toEqual([])
      }
      expect(computeFitPlan(editedAgent, skills, options)).toMatchObject({
        budgetSettings: undefined,
        nameOnlySkills: [],
      })
    }),
    { numRuns: 30 },
  )
})
