import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { findMismatches } from './compare.ts'
import { SCENARIOS } from './scenarios/index.ts'
import { runScenario } from './session.ts'

const CLI_PATH = path.resolve(import.meta.dirname, '../../dist/skilldesk.js')

/** The release reported line 1 for every ignored or unknown field. In the scenarios, each is on line 4. */
function correctFieldLine(_key, value) {
  const position = /^field-(?:ignored|unknown)$/.test(value?.rule) && (value.location ?? value)
  if (position?.line === 1) position.line = 4
  return value
}

const readExpected = (name) =>
  JSON.parse(fs.readFileSync(path.join(import.meta.dirname, '08fef6a', `${name}.json`), 'utf8'), correctFieldLine)

test.concurrent.for(Object.keys(SCENARIOS))('%s keeps the released output and exit status', async (name) => {
  const [expected, actual] = [readExpected(name), await runScenario(SCENARIOS[name], CLI_PATH)]
  expect(Object.keys(actual).sort()).toEqual(Object.keys(expected).sort())
  expect(findMismatches(expected, actual)).toEqual([])
})

test.for([
  ['a renamed key', { leftOut: [] }, { omitted: [] }],
  ['a changed enum value', [{ kind: 'copies' }], [{ kind: 'duplicates' }]],
  ['a changed type', { score: '<number>' }, { score: '1' }],
  ['a missing null', { pick: null }, {}],
  ['a changed order', { ranked: ['a', 'b'] }, { ranked: ['b', 'a'] }],
  ['an unfilled placeholder', { message: '<text>' }, { message: 'In {{folder}}' }],
])('the comparison rejects %s', ([, pattern, actual]) => {
  expect(findMismatches(pattern, actual)).toHaveLength(1)
})
