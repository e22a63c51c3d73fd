import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { startModelServer } from '../../support/model-server.ts'
import { BODY, createSkill, NOTES, SUMMARIZER, TRIPS } from './fixtures.ts'

export async function recordMatching({ environment, recordCommand }) {
  const recipes = 'Suggests dinner recipes from what is in the fridge. Use when the user asks what to cook.'
  environment.write({
    ...createSkill('.claude/skills/meeting-notes', NOTES),
    ...createSkill('.claude/skills/call-minutes', NOTES, { body: `${BODY}4. Send it.\n` }),
    ...createSkill('.claude/skills/trips'),
    ...createSkill('pairs/one/trips'),
    ...createSkill('pairs/holidays'),
    ...createSkill('pairs/one/recipes', recipes),
    ...createSkill('pairs/two/recipes', recipes, { body: `${BODY}4. Serve it.\n` }),
    ...createSkill('pairs/summary', SUMMARIZER),
    ...createSkill('pairs/meeting-summary', NOTES),
    ...createSkill(
      '.codex/skills/invoice-checker',
      'Checks totals on supplier bills. Use when the user uploads a bill.',
    ),
    ...createSkill(
      '.codex/skills/invoice-chekker',
      'Teaches a board game. Use when the user asks how to play draughts.',
    ),
    '.codex/config.toml': '',
    'queries.json': JSON.stringify([{ query: 'Plan a travel itinerary for my holiday' }, { query: 'zzz qqq' }]),
  })
  await recordCommand('overlaps')
  await recordCommand('overlaps pairs')
  await recordCommand('overlaps pairs/summary pairs/holidays --top 1')
  await recordCommand('route pairs/holidays --queries queries.json')
  await recordCommand('route', ['route', 'pairs/summary', 'pairs/holidays', '--query', 'Plan a travel itinerary'])
  await recordCommand('report --out report.html')
}

export async function recordTriggerTests({ environment, disposables, recordCommand }) {
  const replies = {
    minutes: 'notes',
    holiday: 'trips',
    greeting: null,
    broken: { status: 400, body: { error: { message: 'Bad' } } },
  }
  const server = await startModelServer(({ request }) => replies[request])
  disposables.defer(server.close)
  const passingRows = [
    { query: 'minutes', skill: 'notes', should_trigger: true },
    { query: 'greeting', skill: 'notes', should_trigger: false },
  ]
  environment.write({
    ...createSkill('.claude/skills/notes', NOTES),
    ...createSkill('.claude/skills/trips', TRIPS),
    'pass.json': JSON.stringify(passingRows),
    'fail.csv': 'query,should_trigger\nminutes,true\nholiday,true\n',
    'not-measured.json': JSON.stringify([passingRows[0], { query: 'broken', skill: 'notes' }]),
  })
  const recordTest = (flags) =>
    recordCommand(flags, `test ${flags} --runs 2 --provider openai-compatible --model m --base-url ${server.url}`)
  await recordTest('--queries pass.json --dry-run')
  await recordTest('--queries pass.json')
  await recordTest('--queries fail.csv --skill notes --agent claude-code')
  await recordTest('--queries not-measured.json')
}

/** Tool and parameter descriptions are prose. The `description` property of a result schema is an object. */
const omitDescriptions = (value) =>
  JSON.parse(JSON.stringify(value), (key, item) =>
    key === 'description' && typeof item === 'string' ? undefined : item,
  )

export async function recordMcp({ environment, cliPath, disposables, recordValue }) {
  environment.write({ ...createSkill('skills/trips'), 'skills/trips/packing.md': 'Socks\n' })
  const client = new Client({ name: 'contract', version: '1' })
  const args = [cliPath, 'mcp', environment.path('skills')]
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: environment.env, stderr: 'ignore' }),
  )
  disposables.defer(() => client.close())
  recordValue('server name', client.getServerVersion().name)
  const { tools, ...listFields } = await client.listTools()
  const releasedTools = tools.filter(({ name }) => name === 'search_skill' || name === 'read_skill')
  recordValue('tools', omitDescriptions({ ...listFields, tools: releasedTools }))
  const recordCall = async (label, name, input) => recordValue(label, await client.callTool({ name, arguments: input }))
  await recordCall('search with a pick', 'search_skill', { query: 'Plan a holiday travel itinerary', limit: 1 })
  await recordCall('search without a pick', 'search_skill', { query: 'zzz qqq' })
  await recordCall('read a skill', 'read_skill', { path: environment.path('skills/trips') })
  await recordCall('read a file', 'read_skill', { path: environment.path('skills/trips/packing.md') })
  await recordCall('read a missing file', 'read_skill', { path: environment.path('skills/trips/missing.md') })
}
