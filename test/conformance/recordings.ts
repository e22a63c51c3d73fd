import fs from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { TESTED_AGENTS } from '../../shared/agents/catalog.ts'

const getRecordingPath = (name: string) => path.join(import.meta.dirname, 'recorded', `${name}.jsonl`)

export function saveRecording(name: string, rows: object[]) {
  fs.writeFileSync(getRecordingPath(name), rows.map((row) => `${JSON.stringify(row)}\n`).join(''))
}

export function readRecording(name: string): any[] {
  return fs
    .readFileSync(getRecordingPath(name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
}

/** A row of verdicts has one cell for each of `TESTED_AGENTS`, and `same` repeats the previous cell. */
export const expandVerdicts = (verdicts) =>
  verdicts.map((_, column) => verdicts.slice(0, column + 1).findLast((cell) => cell !== 'same'))

/** Replaces the column of `agent` in the recording of `set`. */
export function saveVerdicts(set: string, samples, agent, results) {
  const rows = readRecording(set)
  const column = TESTED_AGENTS.findIndex(({ id }) => id === agent)
  const createRow = ({ kind }, index) => {
    const cells = expandVerdicts(rows[index]?.kind === kind ? rows[index].verdicts : [])
    cells[column] = results[index] && Object.values(results[index])
    return { kind, verdicts: cells.map((cell, i) => (i > 0 && isDeepStrictEqual(cell, cells[i - 1]) ? 'same' : cell)) }
  }
  saveRecording(set, samples.map(createRow))
}
