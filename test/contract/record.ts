// Usage: node test/contract/record.ts RELEASED_CLI [SCENARIO...]
// Rewrites the expected outputs. RELEASED_CLI must be dist/skilldesk.js of commit 08fef6a, never of the working tree.
import fs from 'node:fs'
import path from 'node:path'
import { toPattern } from './compare.ts'
import { SCENARIOS } from './scenarios/index.ts'
import { runScenario } from './session.ts'

const [cliPath, ...names] = process.argv.slice(2)
if (!cliPath) throw new Error('Missing argument RELEASED_CLI')
await Promise.all(
  (names.length > 0 ? names : Object.keys(SCENARIOS)).map(async (name) => {
    const pattern = toPattern(await runScenario(SCENARIOS[name], path.resolve(cliPath)))
    fs.writeFileSync(path.join(import.meta.dirname, '08fef6a', `${name}.json`), `${JSON.stringify(pattern, null, 1)}\n`)
  }),
)
