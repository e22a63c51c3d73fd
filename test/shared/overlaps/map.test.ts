import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { runWithYield } from '../../../electron/platform/yielder.ts'
import { computeOverlapGroups } from '../../../shared/overlaps/overlap-groups.ts'
import { computeClusters, MAX_CLUSTER_SKILLS } from '../../../shared/overlaps/clusters.ts'
import { computeMapLayout, truncateMiddle } from '../../../shared/overlaps/layout.ts'
import { getAllPairs, getPairKey, compareBySeverity } from '../../../shared/overlaps/pair.ts'
import { computeVerificationOutcome } from '../../../shared/overlaps/verification.ts'
import { computeClusterTopics } from '../../../shared/overlaps/topics.ts'

const createPair = (a, b, score = 0.5, overrides = {}): any => ({
  a,
  b,
  score,
  kind: 'same-job',
  evidence: 'reviewed',
  agents: [],
  ...overrides,
})
const measureText = (text, size) => text.length * size * 0.55
const intersects = (x, y) => x.x < y.x + y.width && y.x < x.x + x.width && x.y < y.y + y.height && y.y < x.y + x.height
const containsRect = (outer, inner) =>
  outer.x <= inner.x &&
  outer.y <= inner.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height

// A small id range for one endpoint produces hub nodes, which are the hard case.
const graphs = fc
  .array(fc.tuple(fc.oneof(fc.nat(2), fc.nat(80)), fc.nat(80), fc.nat(100)), { maxLength: 150, size: 'max' })
  .map((edges) => {
    const pairs = edges.filter(([a, b]) => a !== b).map(([a, b, score]) => createPair(`s${a}`, `s${b}`, score / 100))
    return [...new Map(pairs.map((overlap) => [getPairKey(overlap), overlap])).values()].sort(compareBySeverity)
  })
const computeLayout = (pairs) =>
  computeMapLayout(
    computeClusters(pairs).map((cluster) => ({ ...cluster, topic: 'Topic' })),
    (id) => id.repeat(1 + (Number(id.slice(1)) % 17)),
    measureText,
  )

test('every skill appears once, inside its cluster, and no two labels or clusters intersect', async () => {
  await fc.assert(
    fc.property(graphs, (pairs) => {
      const { clusters } = computeLayout(pairs)
      const ids = clusters.flatMap(({ nodes }) => nodes.map(({ skillId }) => skillId))
      const expectedIds = new Set(pairs.flatMap(({ a, b }) => [a, b]))
      expect([ids.length, new Set(ids)]).toEqual([expectedIds.size, expectedIds])
      expect(getAllPairs(clusters).some(([x, y]) => intersects(x, y))).toBe(false)
      for (const clusterLayout of clusters) {
        const labels = clusterLayout.nodes.map(({ label }) => label)
        const dots = clusterLayout.nodes.map(({ x, y }) => ({ x: x - 6, y: y - 6, width: 12, height: 12 }))
        expect(labels.length).toBeLessThanOrEqual(MAX_CLUSTER_SKILLS)
        expect(labels.every((label) => containsRect(clusterLayout, label))).toBe(true)
        expect(getAllPairs([...labels, ...dots]).some(([x, y]) => intersects(x, y))).toBe(false)
      }
    }),
    { seed: 4, numRuns: 60 },
  )
})

test('the layout does not depend on the order of the pairs', async () => {
  await fc.assert(
    fc.property(graphs, (pairs) => {
      expect(computeLayout(pairs.toReversed().sort(compareBySeverity))).toEqual(computeLayout(pairs))
    }),
    { seed: 4, numRuns: 15 },
  )
})

test('each pair is on exactly one card', async () => {
  await fc.assert(
    fc.property(graphs, (pairs) => {
      const coveredKeys = computeOverlapGroups(pairs).flatMap(({ skillIds }) =>
        getAllPairs(skillIds).map(([a, b]) => getPairKey({ a, b })),
      )
      expect(coveredKeys.sort()).toEqual(pairs.map(getPairKey).sort())
    }),
    { seed: 4, numRuns: 60 },
  )
})

test('mutually overlapping skills share a card, and a confirmed pair comes first on its own card', () => {
  const pairs = [
    createPair('a', 'b', 0.9),
    createPair('a', 'c'),
    createPair('b', 'c'),
    createPair('c', 'd', 0.1, { confirmed: {}, evidence: 'confirmed' }),
  ]
  expect(computeOverlapGroups(pairs.sort(compareBySeverity)).map(({ skillIds }) => skillIds.join(''))).toEqual([
    'cd',
    'abc',
  ])
})

test('a cluster is named after a category or a shared phrase, and never after a vendor or boilerplate', async () => {
  const createSkill = (name, description) => ({ name, description })
  expect(
    await runWithYield(
      computeClusterTopics([
        [
          createSkill('pr-check', 'Use for a code review of a change.'),
          createSkill('critic', 'Does a strict code review.'),
        ],
        [createSkill('acme-bird-songs', 'Names bird songs.'), createSkill('chirp', 'Records a bird song.')],
        [createSkill('acme-cover', 'Draws an illustration.'), createSkill('acme-comic', 'Inks an illustration.')],
        [createSkill('a', '撰写会议纪要'), createSkill('b', '整理会议纪要')],
        [createSkill('onboarding', 'Welcomes a newcomer.'), createSkill('smb-onboarding', 'Gets a shop started.')],
        [
          createSkill('acme-kit-one', 'Acme kit. Avoids copying existing work.'),
          createSkill('acme-kit-two', 'Acme kit. Avoids copying existing ideas.'),
        ],
      ]),
    ),
  ).toEqual([
    { id: 'topic.codeReview' },
    { id: 'topic.phrase', values: { text: 'Bird songs' } },
    { id: 'topic.images' },
    { id: 'topic.meetings' },
    { id: 'topic.phrase', values: { text: 'Onboarding' } },
    { id: 'topic.unnamed', values: { count: 2 } },
  ])
})

test('a long name is truncated in the middle', () => {
  expect(truncateMiddle(`azure-${'x'.repeat(90)}-python`, 10, 110, measureText)).toMatch(/^azure-x+…x+-python$/)
})

test.each([
  ['fixed', 'settled fail pass', 'reworded fail pass', 'own pass pass'],
  ['already-right', 'settled pass pass', 'reworded pass pass', 'own pass pass'],
  ['no-better', 'settled pass pass', 'reworded pass pass', 'own fail fail'],
  ['not-measured', 'settled fail pass', 'own pass pass'],
  ['partly', 'settled fail pass', 'reworded fail fail', 'own pass pass'],
  ['no-better', 'settled fail fail', 'reworded fail fail', 'own pass pass'],
  ['broke', 'settled fail pass', 'own pass fail'],
  ['not-measured', 'settled fail not-measured', 'own pass pass'],
  ['not-measured', 'settled fail pass', 'own pass not-measured'],
  ['not-measured', 'settled fail fail', 'reworded fail not-measured'],
  ['broke', 'settled fail not-measured', 'own pass fail'],
])('the verification outcome is %s', (expectedOutcome, ...lines) => {
  const rows = lines.map((line): any => {
    const [kind, before, after] = line.split(' ')
    return { kind, before: { outcome: before }, after: { outcome: after } }
  })
  expect(computeVerificationOutcome(rows)).toBe(expectedOutcome)
})

test('two pairs that compete for the same request share a card', () => {
  const pairs = [createPair('a', 'b'), createPair('b', 'c'), createPair('b', 'd')]
  const requests = new Map([
    ['a b', 'Sum up'],
    ['b c', 'Sum up'],
    ['b d', 'Other'],
  ])
  expect(computeOverlapGroups(pairs, requests).map(({ skillIds }) => skillIds.join(''))).toEqual(['abc', 'bd'])
})
