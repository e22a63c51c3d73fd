import { describe, expect, test } from 'vitest'
import { findBestThreshold, fitLogisticRegression } from '../../../build/pair-classifier/logistic-regression.ts'
import { hasOppositeDirections } from '../../../shared/matching/direction.ts'
import { PAIR_CLASSIFIERS } from '../../../shared/matching/pair-coefficients.ts'
import { SkillProfile } from '../../../shared/matching/profile.ts'
import { SimilarityIndex } from '../../../shared/matching/similarity-index.ts'

const createProfile = (name, description = '') => new SkillProfile({ name, description })

function computeFirstPairFeatures(profiles) {
  const index = new SimilarityIndex(profiles)
  return index.computeFeatures(0, index.computeNeighbors(0, [1])[0])
}

describe.each(Object.entries(PAIR_CLASSIFIERS))('the %s coefficients', (_, { weights }) => {
  test('have no positive rank weight, which canReachThreshold relies on', () => {
    expect(weights.lexicalRank).toBeLessThanOrEqual(0)
    expect(weights.semanticRank ?? 0).toBeLessThanOrEqual(0)
  })

  test('name only features that are computed', () => {
    const featureNames = Object.keys(computeFirstPairFeatures([createProfile('a'), createProfile('b')]))
    expect(featureNames).toEqual(expect.arrayContaining(Object.keys(weights)))
  })
})

test('every feature is finite for skills without terms', () => {
  const features = computeFirstPairFeatures([createProfile(''), createProfile('the', 'Use it.')])
  expect(Object.values(features).filter((value) => !Number.isFinite(value))).toEqual([])
})

test('wording counts as a template only if a third skill also has it', () => {
  const profiles = ['overdue invoices', 'support tickets', 'business contacts'].map((resource) =>
    createProfile(resource, `Create, list, update and delete ${resource}.`),
  )
  expect(computeFirstPairFeatures(profiles.slice(0, 2)).templateWording).toBe(0)
  expect(computeFirstPairFeatures(profiles).templateWording).toBeGreaterThan(0)
})

test('a shared name prefix does not count as name coverage', () => {
  const calendar = createProfile('zeta-calendar', 'Zeta: manages events.')
  const computeCoverage = (description) =>
    computeFirstPairFeatures([calendar, createProfile('zeta-mail', description)]).distinctNameCoverage
  expect(computeCoverage('Zeta: sends messages.')).toBe(0)
  expect(computeCoverage('Zeta: sends messages and calendar invitations.')).toBeGreaterThan(0.5)
})

test.each([
  ['pdf-to-word', '', 'word-to-pdf', '', true],
  ['csv2json', '', 'json2csv', '', true],
  ['a', 'Converts PNG images to SVG images.', 'b', 'Converts SVG images into PNG images.', true],
  ['a', '把简体转换成繁体。', 'b', '将繁体转为简体。', true],
  ['notes-import', '', 'notes-export', '', true],
  ['notes-import', 'Imports and exports notes.', 'notes-export', '', false],
  ['pdf-to-word', '', 'pdf-to-docx', '', false],
  ['a', 'Converts PNG images to SVG images.', 'b', 'Turns PNG images into SVG images.', false],
])('hasOppositeDirections(%s “%s”, %s “%s”) is %s', (nameA, descriptionA, nameB, descriptionB, expected) => {
  const [a, b] = [createProfile(nameA, descriptionA), createProfile(nameB, descriptionB)]
  expect([hasOppositeDirections(a, b), hasOppositeDirections(b, a)]).toEqual([expected, expected])
})

test('the regression recovers the log-odds of two weighted groups', () => {
  const createRow = (input, isPositive, sampleWeight) => ({
    inputs: Float64Array.of(1, input),
    isPositive,
    sampleWeight,
  })
  const rows = [createRow(0, false, 9), createRow(0, true, 1), createRow(1, true, 3), createRow(1, false, 1)]
  const weights = fitLogisticRegression(rows, 0)
  expect(weights[0]).toBeCloseTo(Math.log(1 / 9))
  expect(weights[0] + weights[1]).toBeCloseTo(Math.log(3))
  expect(findBestThreshold([rows[0], rows[2]], weights)).toBeCloseTo(Math.log(3))
})
