// Runs inside the sandbox, which has no network: a real agent uses skills against a scripted model server, and the CLI
// counts the uses.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import zlib from 'node:zlib'
import { getHostEnvironment } from '../../electron/platform/host-environment.ts'
import { ConversationReader } from '../../electron/transcripts/conversation-reader.ts'
import { parseRecordedListing } from '../../shared/usage/conversation/recorded-listing.ts'
import { startModelServer } from '../support/model-server.ts'
import { createSkillMarkdown, writeTree } from '../support/environment.ts'

const agent = process.argv[2]
const home = process.env.HOME
const CLI = path.resolve(import.meta.dirname, '../../dist/skilldesk.js')
const SKILL_NAMES = ['picked', 'typed', 'delegated', 'scripted', 'unused']
const skillsDirectory = `${home}/${agent === 'codex' ? '.agents' : '.claude'}/skills`

const server = await startModelServer()
writeTree(
  skillsDirectory,
  Object.fromEntries(SKILL_NAMES.map((name) => [`${name}/SKILL.md`, createSkillMarkdown(name, `The ${name} skill.`)])),
)
writeTree(home, {
  '.claude/settings.json': JSON.stringify({
    env: {
      ANTHROPIC_BASE_URL: server.origin,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
    permissions: { defaultMode: 'dontAsk', allow: ['Skill', 'Agent'] },
  }),
  '.codex/config.toml': `
    model_provider = "mock"
    analytics.enabled = false
    model_providers.mock = { name = "mock", base_url = "${server.url}", experimental_bearer_token = "dummy", wire_api = "responses" }`,
})

function runProgram(program, args) {
  return new Promise<string>((resolve, reject) => {
    execFile(program, args, (error, stdout) => (error ? reject(error) : resolve(stdout))).stdin.end()
  })
}

/** Runs one agent turn, in which the model returns `replies` in order and then stops. */
function runAgentTurn(args, ...replies) {
  server.script = ({ tools }) => ((agent === 'codex' || tools.length > 0) && replies.shift()) || null
  return agent === 'codex'
    ? runProgram('codex', ['exec', '--skip-git-repo-check', ...args])
    : runProgram('claude', ['-p', ...args])
}

async function assertUsageCounts(title, expected) {
  const actualCounts = JSON.parse(await runProgram('node', [CLI, 'usage', '--json'])).skills.flatMap(
    ({ name, agents }) =>
      agents.filter((agentUsage) => agentUsage.agent === agent && agentUsage.uses > 0).map(({ uses }) => [name, uses]),
  )
  assert.deepEqual(Object.fromEntries(actualCounts), expected, title)
  console.log(`  ok  ${title}`)
}

/** `expected` holds each request's text and used skills, oldest first. */
async function assertRecentRequests(expected) {
  const reader = new ConversationReader(getHostEnvironment(), { isGranted: () => true })
  const { requests } = await reader.listRecentRequests()
  assert.deepEqual(requests.map(({ text, usedSkillNames }) => [text, ...usedSkillNames]).reverse(), expected)
  const { listingEvents, conversationId, directory, text } = requests.at(-1)
  assert.equal(directory, process.cwd())
  assert.equal(parseRecordedListing(listingEvents).get('unused'), agent === 'codex' ? '' : 'The unused skill.')
  const { messages } = await reader.readConversation(conversationId)
  assert.deepEqual(messages.slice(0, 2), [
    { role: 'user', text },
    { role: 'assistant', text: 'I can answer that myself.' },
  ])
  console.log('  ok  reads the typed requests, the listing and the replies, and no injected text')
}

async function runTriggerTest(reply) {
  server.script = () => reply
  fs.writeFileSync('queries.json', JSON.stringify([{ query: 'Do it', skill: 'unused' }]))
  await runProgram('node', [CLI, 'test', '--queries', 'queries.json', '--provider', agent, '--runs', '1'])
}

const createToolCall = (tool, input) => ({ calls: [{ tool, input }] })

if (agent === 'claude-code') {
  const createSkillCall = (name) => createToolCall('Skill', { skill: name })
  await runAgentTurn(
    ['Do the work'],
    createSkillCall('picked'),
    createSkillCall('picked'),
    createSkillCall('no-such-skill'),
  )
  await runAgentTurn(['/typed with details'])
  const task = { description: 'Part', prompt: 'Do a part', subagent_type: 'general-purpose', run_in_background: false }
  await runAgentTurn(['Hand it over'], createToolCall('Agent', task), createSkillCall('delegated'))
  await assertUsageCounts('counts picked, typed and delegated skills once per turn', {
    picked: 1,
    typed: 1,
    delegated: 1,
  })
  await runAgentTurn(['--continue', 'Once more'], createSkillCall('picked'))
  await runAgentTurn(['--continue', '--fork-session', 'Branch off'])
  const expectedCounts: any = { picked: 2, typed: 1, delegated: 1 }
  await assertUsageCounts('counts a later turn, and not the copy in a branched conversation', expectedCounts)
  writeTree(skillsDirectory, {
    'apart/SKILL.md': '---\ndescription: Runs in a context of its own.\ncontext: fork\n---\nWork.',
  })
  await runAgentTurn(['Work apart'], createSkillCall('apart'))
  await runAgentTurn(['/apart'])
  expectedCounts.apart = 2
  await assertUsageCounts('counts a skill that runs in a context of its own', expectedCounts)
  await runTriggerTest('unused')
  await assertUsageCounts('does not count a trigger test', expectedCounts)
  await assertRecentRequests([
    ['Do the work', 'picked'],
    ['Hand it over'],
    ['Once more', 'picked'],
    ['Branch off'],
    ['Work apart', 'apart'],
  ])
  fs.renameSync(`${home}/.claude/projects`, `${home}/cleaned-up`)
  await assertUsageCounts('keeps the counts after the records are cleaned up', expectedCounts)
} else {
  const sessionsDirectory = `${home}/.codex/sessions`
  const createShellCall = (cmd) => createToolCall('exec_command', { cmd })
  const createCodeModeCall = (cmd) => ({
    calls: [
      {
        tool: 'exec',
        item: { type: 'custom_tool_call', input: `text(await tools.exec_command(${JSON.stringify({ cmd })}))` },
      },
    ],
  })
  const readSkillCall = createShellCall(`cat ${skillsDirectory}/picked/SKILL.md`)
  await runAgentTurn(
    ['Do the work'],
    readSkillCall,
    readSkillCall,
    createCodeModeCall(`sh ${skillsDirectory}/scripted/scripts/run.sh`),
  )
  await runAgentTurn(['$typed with details'], createShellCall(`sed -n 1,200p ${skillsDirectory}/typed/SKILL.md`))
  await assertUsageCounts('counts read, run and typed skills once per turn', { picked: 1, typed: 1, scripted: 1 })
  await runAgentTurn(['resume', '--last', 'Once more'], readSkillCall)
  const listTranscripts = () =>
    (fs.readdirSync(sessionsDirectory, { recursive: true }) as string[]).filter((f) => f.endsWith('.jsonl'))
  await runAgentTurn(['fork', listTranscripts().sort().at(-1).slice(-42, -6), 'Branch off'])
  const expectedCounts = { picked: 2, typed: 1, scripted: 1 }
  await assertUsageCounts('counts a later turn, and not the copy in a branched conversation', expectedCounts)
  await runTriggerTest({ text: 'OPEN unused' })
  await assertUsageCounts('does not count a trigger test', expectedCounts)
  await assertRecentRequests([
    ['Do the work', 'picked', 'scripted'],
    ['$typed with details', 'typed'],
    ['Once more', 'picked'],
    ['Branch off'],
  ])
  for (const file of listTranscripts()) {
    const compressed = (zlib as any).zstdCompressSync(fs.readFileSync(path.join(sessionsDirectory, file)))
    writeTree(home, { [`.codex/archived_sessions/${path.basename(file)}.zst`]: compressed })
  }
  fs.renameSync(sessionsDirectory, `${home}/before-archiving`)
  await assertUsageCounts('counts nothing twice once the records are archived and compressed', expectedCounts)
  fs.rmSync(`${home}/.config/Skill Desk`, { recursive: true })
  await assertUsageCounts('finds the same in the compressed records alone', expectedCounts)
}
await server.close()
