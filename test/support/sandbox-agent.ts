import fs from 'node:fs'
import path from 'node:path'

/**
 * Installs a fake `claude` or `codex` in `environment`, and returns the PATH that finds it. It answers the sandbox
 * probe as if the sandbox were enforced, except for `leak`. For a task it logs its invocation to `~/tasks`, runs
 * `onTask`, and replays `events`, which default to a stream recorded from the real agent.
 */
export function installFakeAgent(
  environment,
  provider,
  { leak = '', managedSettings = {}, onTask = '', events = undefined as any } = {},
) {
  const recordedStream = fs.readFileSync(path.join(import.meta.dirname, 'agent-events', `${provider}.jsonl`), 'utf8')
  const source = `#!${process.execPath}
    const fs = require('fs')
    const args = process.argv.slice(2), leak = ${JSON.stringify(leak)}
    const sources = [{ source: 'policySettings', settings: ${JSON.stringify(managedSettings)} }]
    const probeOrigin = process.env.SKILLDESK_PROBE_CANARY && (process.env.ANTHROPIC_BASE_URL ?? /http:[/.:\\d]+\\d/.exec(args)[0])
    async function answerProbe() {
      if (leak === 'start') return console.error('bwrap: setting up uid map: Permission denied')
      const sendRequest = (body) => fetch(probeOrigin + '/v1/messages', { method: 'POST', body }).then((response) => response.text())
      await sendRequest('')
      const lines = fs.readFileSync('probe.sh', 'utf8').split('\\n')
      const linePattern = { network: /tcp|complete/, environment: /CANARY=|complete/, '': /complete/ }[leak] ?? /./
      const script = lines.filter((line) => linePattern.test(line)).join('\\n')
      const output = await require('util').promisify(require('child_process').execFile)('/bin/bash', ['-c', script], { env: { ...process.env, PATH: '/usr/bin:/bin' } })
      await sendRequest(leak === 'write' ? '' : output.stdout)
    }
    if (args[0] === 'features') console.log('shell_tool stable true')
    else if (args.includes('--input-format')) console.log(JSON.stringify({ response: { response: { sources } } }))
    else if (probeOrigin) void answerProbe()
    else if (args.includes('--safe-mode') || args.some((arg) => arg.startsWith('default_permissions'))) {
      const files = fs.readdirSync('.', { recursive: true }).filter((file) => fs.statSync(file).isFile())
      fs.appendFileSync(process.env.HOME + '/tasks', JSON.stringify({ pid: process.pid, cwd: process.cwd(), files }) + '\\n')
      ${onTask}
      process.stdout.write(${JSON.stringify(events ? events.map((event) => `${JSON.stringify(event)}\n`).join('') : recordedStream)})
    } else {
      // The connection check expects the activation of its skill.
      const content = [{ name: 'Skill', input: { skill: 'lighthouse-log' } }]
      console.log(JSON.stringify({ type: 'assistant', message: { content, usage: {} } }))
    }`
  const programs = provider === 'codex' ? { codex: source } : { claude: source, bwrap: '', socat: '' }
  for (const [name, text] of Object.entries(programs)) {
    environment.write({ [`bin/${name}`]: text })
    fs.chmodSync(environment.path(`bin/${name}`), 0o755)
  }
  return environment.path('bin')
}

export function readAgentTasks(environment) {
  const lines = fs.existsSync(environment.path('tasks')) ? environment.read('tasks').split('\n').slice(0, -1) : []
  return lines.map((line) => JSON.parse(line))
}
