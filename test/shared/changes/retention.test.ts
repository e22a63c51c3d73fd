import { expect, test } from 'vitest'
import { selectVersionsToPrune } from '../../../shared/changes/retention.ts'

test('two years of four versions a day are pruned to one a day, then one a month', () => {
  const now = new Date('2027-01-01T00:00:00Z')
  const versions = Array.from({ length: 730 * 4 }, (_, i) => ({
    id: String(i),
    time: new Date(now.getTime() - (i + 0.5) * 6 * 3_600_000).toISOString(),
    reason: i === 2_001 ? 'delete' : 'edit',
    label: i === 2_002 ? { name: 'Good', note: '' } : undefined,
  }))
  const pruned = new Set(selectVersionsToPrune(versions, now))
  const retained = versions.filter((version) => !pruned.has(version))
  const countRetained = (period) => retained.filter(({ time }) => time.startsWith(period)).length
  expect([countRetained('2026-12-20'), countRetained('2026-10-20'), countRetained('2026-02')]).toEqual([4, 1, 1])
  expect(retained).toEqual(expect.arrayContaining([versions[2_001], versions[2_002], versions.at(-1)]))
  expect(selectVersionsToPrune(retained, now)).toEqual([])
})
