import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { computeQualifiers, formatSkillLabel } from '../../../shared/skill/label.ts'

test('labels are unique, and a unique name has no qualifier', async () => {
  const skillArbitrary = fc.record({
    name: fc.constantFrom('pdf', 'notes'),
    location: fc.constantFrom('~/a/x', '~/a/y', '~/b/x', '~/c/x'),
    originName: fc.constantFrom(undefined, 'site', 'kit'),
    source: fc.constantFrom(undefined, { name: 'kit' }, { name: 'acme/kit' }),
  })
  await fc.assert(
    fc.property(fc.uniqueArray(skillArbitrary, { selector: ({ location }) => location }), (skills) => {
      const qualifiers = computeQualifiers(skills.map((skill) => ({ ...skill, id: skill.location })))
      const labels = skills.map(({ name, location }) => formatSkillLabel({ name, qualifier: qualifiers.get(location) }))
      expect(new Set(labels).size).toBe(skills.length)
      for (const { name, location } of skills)
        expect(qualifiers.has(location)).toBe(skills.filter((other) => other.name === name).length > 1)
    }),
  )
})
