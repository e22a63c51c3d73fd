import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { createTestBackend } from '../support/backend.ts'
import { CLI_PATH, connectMcpClient } from '../support/mcp.ts'
import { createTestEnvironment, createSkillMarkdown } from '../support/environment.ts'
import { reportMetric } from './timing.ts'
import { createInstrumentedCliArgs } from './resource-usage.ts'

/** On Linux, `prlimit` limits the process to 1 GB. On other platforms the peak is only measured. */
const MEMORY_LIMITED_NODE = [...(process.platform === 'linux' ? ['prlimit', `--data=${1e9}`] : []), process.execPath]
const SKILL_DIRECTORY = '.claude/skills/a'
const BASE_FILES = {
  [`${SKILL_DIRECTORY}/SKILL.md`]: createSkillMarkdown('a', 'Plans meals. Use when the user asks for a menu.'),
}
const NEW_SKILL_FILES = { 'new/SKILL.md': createSkillMarkdown('new', 'Drafts letters.') }

const generateEntries = (count, createEntry) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => createEntry(i)))
const createSkillWithFields = (fields) => ({
  [`${SKILL_DIRECTORY}/SKILL.md`]: `---\nname: a\ndescription: Plans.\n${fields}\n---\nSteps.`,
})
const aliases = Array.from({ length: 30 }, (_, i) => `k${i + 1}: &k${i + 1} [*k${i}, *k${i}]`).join('\n')
const formatAddCommand = (source) => `add ${source} --agent claude-code`
const ROUTE_COMMAND = 'route --queries queries'

/** Each case is a command, its expected output, and its input files. A number means a file of that many zero bytes. */
const COMMANDS: Record<string, [string, RegExp, () => object]> = {
  'A SKILL.md of 5 GB': ['check', /too large/, () => ({ [`${SKILL_DIRECTORY}/SKILL.md`]: 5e9 })],
  'Front matter 300 levels deep': [
    'check',
    /deep/,
    () => createSkillWithFields(Array.from({ length: 300 }, (_, i) => `${' '.repeat(i)}k:`).join('\n')),
  ],
  'Front matter of 900 KB': ['check', /100,000/, () => createSkillWithFields('- a\n'.repeat(2e5))],
  'Aliases that expand a billion times': [
    'check',
    /refers to itself/,
    () => createSkillWithFields(`k0: &k0 text\n${aliases}`),
  ],
  'Broken front matter of 5,000 lines': [
    'check --fix',
    /header can’t be read/,
    () => createSkillWithFields(Object.keys(generateEntries(5000, (i) => [`k${i}: a: b`, 0])).join('\n')),
  ],
  '12,000 files in a skill': [
    'check',
    /not (been )?checked/i,
    () => generateEntries(12_000, (i) => [`${SKILL_DIRECTORY}/data/${i}.txt`, '']),
  ],
  'A script of 5 GB': ['check', /not (been )?checked/i, () => ({ [`${SKILL_DIRECTORY}/run.sh`]: 5e9 })],
  '100 million characters in a skill': [
    'check',
    /not (been )?checked/i,
    () => generateEntries(110, (i) => [`${SKILL_DIRECTORY}/${i}.sh`, `echo ${i}\n`.repeat(1e5)]),
  ],
  '3,000 folders without a skill': [
    'check',
    /2,?000/,
    () => generateEntries(3000, (i) => [`.claude/skills/b/${i}`, { folder: true }]),
  ],
  'An agent’s settings of 5 GB': ['sees claude-code', /settings\.json/, () => ({ '.claude/settings.json': 5e9 })],
  'A record of use with a line of 100 MB': ['usage', /Claude Code/, () => ({ '.claude/projects/p/a.jsonl': 1e8 })],
  'An archive of 5 GB': [formatAddCommand('big.zip'), /200 MB/, () => ({ 'big.zip': 5e9 })],
  'Adding a SKILL.md of 2 MB': [formatAddCommand('./new'), /1 MB/, () => ({ 'new/SKILL.md': 2e6 })],
  'Adding a file of 5 GB': [formatAddCommand('./new'), /25 MB/, () => ({ ...NEW_SKILL_FILES, 'new/big.bin': 5e9 })],
  'Adding 2,001 files': [
    formatAddCommand('./new'),
    /2,?000/,
    () => ({ ...NEW_SKILL_FILES, ...generateEntries(2001, (i) => [`new/${i}.txt`, '']) }),
  ],
  'A backup of 5 GB': ['restore-backup big.zip', /MB/, () => ({ 'big.zip': 5e9 })],
  'A queries file of 5 GB': [ROUTE_COMMAND, /\d MB/, () => ({ queries: 5e9 })],
  'A request of 1 MB': [ROUTE_COMMAND, /50,?000/, () => ({ queries: `query\n${'word '.repeat(2e5)}` })],
  'A line of 20 MB in a table': [ROUTE_COMMAND, /characters/, () => ({ queries: `query\n${'a,'.repeat(1e7)}` })],
  'A million requests in JSON': [ROUTE_COMMAND, /00,?000/, () => ({ queries: JSON.stringify(Array(1e6).fill('a')) })],
  'A table of a million requests': [ROUTE_COMMAND, /00,?000/, () => ({ queries: `query\n${'a\n'.repeat(1e6)}` })],
}

function createEnvironmentWithFiles(files) {
  const environment = createTestEnvironment(BASE_FILES)
  for (const [file, content] of Object.entries(files)) {
    environment.write({ [file]: typeof content === 'number' ? '' : content })
    if (typeof content === 'number') fs.truncateSync(environment.path(file), content)
  }
  return environment
}

function reportLimitResult(label, start, output, expectedOutput, { megabytes, cost }) {
  const ms = performance.now() - start
  const violations = [
    ms > 1000 && 'SLOW',
    !(megabytes < 1000) && 'TOO LARGE',
    !expectedOutput.test(output) && 'NO CAUSE',
  ].filter(Boolean)
  reportMetric(label, ms, 'ms', `${cost} ${violations.join(', ')} ${output.replace(/\s+/g, ' ').slice(0, 160)}`)
  if (violations.length > 0) process.exitCode = 1
}

function runCommand(label, line, expectedOutput, environment) {
  const start = performance.now()
  const [program, ...args] = [...MEMORY_LIMITED_NODE, ...createInstrumentedCliArgs(line.split(' '))]
  const options = { env: environment.env, cwd: environment.home, encoding: 'utf8', timeout: 60_000 } as const
  const { stdout, stderr } = spawnSync(program, args, options)
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(/^cost (.*)/m.exec(stderr)?.[1] ?? '{}')
  const output = (stdout + stderr).replaceAll(environment.home, '~').replace(/^cost .*/m, '')
  const cost = `${((userCPUTime + systemCPUTime) / 1000).toFixed(0)} ms of work, ${(maxRSS / 1000).toFixed(0)} MB:`
  reportLimitResult(label, start, output, expectedOutput, { megabytes: maxRSS / 1000, cost })
}

/**
 * IPC requests run in this process, so its peak memory is reported for them. The MCP server runs under the memory
 * limit.
 */
async function runRequests() {
  const environment = createEnvironmentWithFiles({
    [`${SKILL_DIRECTORY}/big.txt`]: 5e9,
    ...generateEntries(300, (i) => [`${SKILL_DIRECTORY}/${i}.md`, '']),
  })
  const { invokeRequest, getSkillId, close } = createTestBackend(environment)
  const [command, ...args] = [...MEMORY_LIMITED_NODE, CLI_PATH, 'mcp']
  const mcp = await connectMcpClient(environment, { command, args, env: {} })
  const skillId = getSkillId('a')
  const pasteCases = (text) => invokeRequest('pasteCases', { skillId, kind: 'trigger', text })
  const readThroughMcp = async (file) => (await mcp.read(path.join(environment.path(SKILL_DIRECTORY), file))).text
  const REQUESTS: Record<string, [RegExp, () => Promise<unknown>]> = {
    'A suite of 2,001 requests': [
      /2000/,
      () => pasteCases(Object.keys(generateEntries(2001, (i) => [`Request ${i}`, 0])).join('\n')),
    ],
    'A tag of 61 characters': [
      /badRequest/,
      () => invokeRequest('previewSetMembership', { skillIds: [skillId], add: ['a'.repeat(61)], remove: [] }),
    ],
    'A file of 5 GB through MCP': [/1 MB/, () => readThroughMcp('big.txt')],
    'A skill of 300 files through MCP': [/…/, async () => (await readThroughMcp('')).slice(-60)],
    '26 results through MCP': [
      /25/,
      () => mcp.client.callTool({ name: 'search_skill', arguments: { query: 'a', limit: 26 } }),
    ],
  }
  for (const [label, [expectedOutput, request]] of Object.entries(REQUESTS)) {
    const start = performance.now()
    const output = await request().then(JSON.stringify, (error) => error.message)
    reportLimitResult(label, start, output, expectedOutput, {
      megabytes: process.resourceUsage().maxRSS / 1000,
      cost: '',
    })
  }
  await mcp.client.close()
  await close()
  environment.remove()
}

export async function benchLimits() {
  await runRequests()
  for (const [label, [line, expectedOutput, createFiles]] of Object.entries(COMMANDS)) {
    const environment = createEnvironmentWithFiles(createFiles())
    runCommand(label, line, expectedOutput, environment)
    environment.remove()
  }
}

export function benchNodeModules() {
  const environment = createEnvironmentWithFiles({ '.gemini': { folder: true } })
  environment.write(generateEntries(100_000, (i) => [`${SKILL_DIRECTORY}/node_modules/p${i % 1000}/${i}.js`, '']))
  for (const line of [
    'check',
    `history ${SKILL_DIRECTORY}`,
    'export a',
    'backup all.zip',
    `add ./${SKILL_DIRECTORY} --agent gemini-cli --dry-run`,
  ])
    runCommand(line, line, /\w/, environment)
  environment.remove()
}
