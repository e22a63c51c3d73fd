import { expect, test } from 'vitest'
import { incrementVersionNumber, addChangelogEntry } from '../../../shared/changes/changelog.ts'

test.each([
  [undefined, '1.0.0'],
  ['1.9', '1.10'],
  ['v2.0.1-beta', 'v2.0.2'],
  ['3', '4'],
  ['draft', '1.0.0'],
])('increments version %s to %s', (current, expected) => expect(incrementVersionNumber(current)).toBe(expected))

const ENTRY = '## 1.1 - 2027-01-02\n\nShorter\n\nWhy\n'

test.each([
  ['', `# Changelog\n\n${ENTRY}`],
  ['# Log', `# Log\n\n${ENTRY}`],
  ['\uFEFF## 1.0\n', `\uFEFF${ENTRY}\n## 1.0\n`],
  ['# Log\n\n## [Unreleased]\n\n### Added\n\n## 1.0\n', `# Log\n\n## [Unreleased]\n\n### Added\n\n${ENTRY}\n## 1.0\n`],
  ['# Log\r\n\r\n## 1.0\r\n', `# Log\n\n${ENTRY}\n## 1.0\n`.replaceAll('\n', '\r\n')],
])('inserts the entry above the latest release in %j', (text, expected) => {
  expect(addChangelogEntry(text, { name: 'Shorter', note: 'Why' }, '2027-01-02', '1.1')).toBe(expected)
})
