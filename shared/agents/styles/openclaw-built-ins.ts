import type { AgentSettings } from '../agent.ts'

type BuiltIn = readonly [name: string, length: number, summary: string, requiredProgram?: string]

/** Keyed by source directory. Bundled skills that need a rarely installed program are not included. */
const BUILT_INS: Readonly<Record<string, readonly BuiltIn[]>> = {
  'plugin-skills': [
    ['browser-automation', 159, 'Drives web pages through the browser tool.'],
    ['canvas', 102, 'Shows widgets on a connected Mac.'],
  ],
  'custodian-skills': [
    ['add-model-provider', 105, 'Connects OpenClaw to another model provider.'],
    ['cloud-image-bake', 95, 'Manages machine images for cloud workers.'],
    ['configure-channel', 95, 'Connects OpenClaw to a chat service.'],
    ['diagnose-gateway', 89, 'Finds out why the gateway fails.'],
  ],
  skills: [
    ['clawhub', 140, 'Finds and installs skills from ClawHub.'],
    ['control-ui', 170, 'Works with the control panel of OpenClaw.'],
    ['diagram-maker', 90, 'Draws diagrams.'],
    ['gemini', 89, 'Sends a prompt to Gemini CLI.', 'gemini'],
    ['healthcheck', 106, 'Checks the security of the host.'],
    ['meme-maker', 81, 'Makes meme pictures.', 'node'],
    ['node-connect', 161, 'Finds out why a device cannot connect.'],
    ['node-inspect-debugger', 85, 'Debugs Node.js programs.', 'node'],
    ['notion', 110, 'Reads and changes pages in Notion.', 'curl'],
    ['python-debugpy', 87, 'Debugs Python programs.', 'python3'],
    ['skill-creator', 108, 'Writes or reviews a skill.'],
    ['spike', 91, 'Tries an idea with a quick prototype.'],
    ['taskflow', 118, 'Runs workflows that wait for approval.'],
    ['taskflow-inbox-triage', 118, 'Demonstrates sorting an inbox with such a workflow.'],
    ['tmux', 111, 'Operates programs inside tmux.', 'tmux'],
    ['visualize', 114, 'Adds pictures and widgets to an answer.'],
    ['weather', 125, 'Looks up the weather.'],
  ],
}

/** Only the length of the path matters, so a typical one stands in if the installation was not found. */
const TYPICAL_PACKAGE_DIRECTORY = '/usr/local/lib/node_modules/openclaw'

const ENTRIES = Object.entries(BUILT_INS).flatMap(([directory, builtIns]) =>
  builtIns.map((builtIn) => ({ directory, builtIn })),
)

export const OPENCLAW_BUILT_INS = ENTRIES.map(
  ({ builtIn: [name, length, summary] }) => [name, length, summary] as const,
)

/** Returns the location that OpenClaw prints for a built-in skill, or undefined if it does not list the skill. */
export function getOpenClawBuiltInFile(name: string, settings: AgentSettings): string | undefined {
  const { capabilities, allowedBuiltIns, arePluginsDisabled, packageDirectory = TYPICAL_PACKAGE_DIRECTORY } = settings
  const entry = ENTRIES.find(({ builtIn }) => builtIn[0] === name)
  const program = entry?.builtIn[3]
  if (!entry || (program && !capabilities?.programs?.has(program))) return undefined
  const isPluginSkill = entry.directory === 'plugin-skills'
  if (isPluginSkill ? arePluginsDisabled : allowedBuiltIns?.includes(name) === false) return undefined
  return `${isPluginSkill ? '~/.openclaw' : packageDirectory}/${entry.directory}/${name}/SKILL.md`
}
