// npm run test:live -- [agents] [sandbox] [usage] [model] [output] [--queries FILE] [--model NAME] [--server ollama] [--no-install] [--no-build]
import { execFileSync } from 'node:child_process'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { installAgents, getInstalledAgentVersion, runIsolated } from '../conformance/real-agents.ts'
import { createTestEnvironment } from '../support/environment.ts'
import { testRealModel } from './real-model.ts'

const PROJECT_ROOT = path.resolve(import.meta.dirname, '../..')

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    queries: { type: 'string' },
    model: { type: 'string', default: 'HuggingFaceTB/SmolLM2-360M-Instruct' },
    server: { type: 'string', default: 'llama.cpp' },
    'no-install': { type: 'boolean' },
    'no-build': { type: 'boolean' },
  },
})
const isSuiteSelected = (suite) => positionals.length === 0 || positionals.includes(suite)

async function testRealAgent(agent, file) {
  console.log(`${agent} ${getInstalledAgentVersion(agent)}: ${file}`)
  const environment = createTestEnvironment()
  try {
    const script = path.join(import.meta.dirname, file)
    const readOnlyPaths = ['dist', 'test', 'shared', 'electron', 'node_modules', 'package.json'].map((name) =>
      path.join(PROJECT_ROOT, name),
    )
    process.stdout.write(
      (
        await runIsolated(environment, ['node', script, agent], {
          readOnlyPaths,
          allowsNesting: file === 'agent-sandbox.ts',
        })
      ).stdout,
    )
  } catch (error) {
    console.error(error.stdout, error.stderr ?? error)
    process.exitCode = 1
  } finally {
    environment.remove()
  }
}

if (!options['no-build']) execFileSync('npm', ['run', '-s', 'build'], { cwd: PROJECT_ROOT, stdio: 'inherit' })
const scripts = Object.entries({
  agents: 'installed-agent.ts',
  sandbox: 'agent-sandbox.ts',
  usage: 'usage-records.ts',
}).filter(([suite]) => isSuiteSelected(suite))
if (scripts.length > 0 && !options['no-install']) installAgents()
for (const [, file] of scripts) for (const agent of ['claude-code', 'codex']) await testRealAgent(agent, file)
const modelSuites = ['model', 'output'].filter(isSuiteSelected)
if (modelSuites.length > 0) await testRealModel({ ...options, suites: modelSuites })
