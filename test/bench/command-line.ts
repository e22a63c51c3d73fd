import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { installTools } from '../support/tools.ts'
import { SKILL_ROOTS } from './home.ts'
import { measureMedians, formatRatio, reportMetric, measureElapsedMs } from './timing.ts'
import { RESOURCE_USAGE_HOOK } from './resource-usage.ts'

const CLI = path.resolve(import.meta.dirname, '../../dist/skilldesk.js')
const PEERS_DIRECTORY = path.resolve(import.meta.dirname, '../../.cache/peers')
const BASELINE_SCRIPT = path.join(import.meta.dirname, 'read-floor.cjs')
const NETWORK_ISOLATION_COMMAND = ['unshare', '--map-root-user', '--net']

/**
 * Returns the command that runs Node for the peer tools with no network access, or undefined if they cannot be
 * installed.
 */
function preparePeerNodeCommand() {
  try {
    execFileSync(NETWORK_ISOLATION_COMMAND[0], [...NETWORK_ISOLATION_COMMAND.slice(1), 'true'])
    if (!fs.existsSync(`${PEERS_DIRECTORY}/node_modules/.bin/skills`))
      installTools(PEERS_DIRECTORY, ['skill-check@1.2.0', 'skills@1.7.4'])
    return [...NETWORK_ISOLATION_COMMAND, process.execPath]
  } catch (error) {
    console.log(`  The peers are skipped. They need unshare and npm: ${error.message}`)
    return undefined
  }
}

export async function benchCommandLine(environment, rounds = 7) {
  const peerNodeCommand = preparePeerNodeCommand()
  const [program, ...leadingArgs] = peerNodeCommand ?? [process.execPath]
  // skill-check accepts one directory, and `skills` is much slower with several, so the comparison uses a home with one
  // skills directory.
  const flatHome = path.join(environment.base, 'flat')
  const flatRoot = path.join(flatHome, SKILL_ROOTS[0])
  for (const root of SKILL_ROOTS.map(environment.path).filter(fs.existsSync))
    fs.cpSync(root, flatRoot, { recursive: true })
  const runNode = (HOME, args) => {
    const options = {
      env: { ...environment.env, HOME, DISABLE_TELEMETRY: '1' },
      cwd: environment.base,
      maxBuffer: 2 ** 30,
    }
    const { status, stdout, stderr } = spawnSync(program, [...leadingArgs, ...args], options)
    if (status !== 0 && (status !== 1 || stdout.length === 0)) throw new Error(String(stderr))
    return String(stderr)
  }
  const createNodeJob =
    (HOME, ...args) =>
    () =>
      measureElapsedMs(() => runNode(HOME, args))
  const jobs = {
    'Floor: list every file, read every SKILL.md': [BASELINE_SCRIPT],
    'Floor of check: also read scripts and references': [BASELINE_SCRIPT, 'all'],
    'list --json': [CLI, 'list', '--json'],
    'check --json': [CLI, 'check', '--json'],
    'sees claude-code --json': [CLI, 'sees', 'claude-code', '--json'],
  }
  const timedJobs = Object.entries(jobs).map(([name, args]) => [name, createNodeJob(environment.home, ...args)])
  for (const [name, ms] of Object.entries(await measureMedians(rounds, Object.fromEntries(timedJobs)))) {
    const resourceUsageOutput = runNode(environment.home, ['--import', RESOURCE_USAGE_HOOK, ...jobs[name]])
    reportMetric(
      name,
      ms,
      'ms',
      `${Math.round(Number(/"maxRSS":(\d+)/.exec(resourceUsageOutput)[1]) / 1024)} MB at the peak`,
    )
  }
  if (!peerNodeCommand) return

  const createPeerJob = (name, ...args) =>
    createNodeJob(flatHome, `${PEERS_DIRECTORY}/node_modules/.bin/${name}`, ...args)
  const { list, skills, check, skillCheck } = await measureMedians(rounds, {
    list: createNodeJob(flatHome, CLI, 'list', '--json'),
    skills: createPeerJob('skills', 'list', '-g', '--json'),
    check: createNodeJob(flatHome, CLI, 'check', '--json'),
    skillCheck: createPeerJob('skill-check', 'check', flatRoot, '--no-security-scan', '--format', 'json'),
  })
  reportMetric('One folder: skills list -g --json', skills)
  reportMetric('One folder: list --json', list, 'ms', formatRatio(skills, list, 'as fast'))
  reportMetric('One folder: skill-check', skillCheck)
  reportMetric('One folder: check --json', check, 'ms', formatRatio(skillCheck, check, 'as fast'))
}
