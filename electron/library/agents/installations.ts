import path from 'node:path'
import type { AgentId } from '../../../shared/agents/agent.ts'
import { getPathAndAncestors, isWithin } from '../../platform/paths.ts'
import { getProgramSearchPaths } from '../../platform/program-paths.ts'
import { tryResolveRealPath } from '../../platform/real-path.ts'
import { listEntryNames, pathExists, type PathResolver } from './locations.ts'
import { SettingsFiles } from './settings-files.ts'
import { getNestedValue } from './settings-text.ts'

export interface Installation {
  readonly version: string
  /** The package's directory, if a package manager installed the agent. */
  readonly directory?: string
}

/** Each tested agent's command, and the name of its maker's npm or Python package. */
const PROGRAMS: Readonly<Record<AgentId, readonly [command: string, packageName: string]>> = {
  'claude-code': ['claude', '@anthropic-ai/claude-code'],
  codex: ['codex', '@openai/codex'],
  'gemini-cli': ['gemini', '@google/gemini-cli'],
  opencode: ['opencode', 'opencode-ai'],
  'copilot-cli': ['copilot', '@github/copilot'],
  'kimi-code-cli': ['kimi', '@moonshot-ai/kimi-code'],
  'qwen-code': ['qwen', '@qwen-code/qwen-code'],
  openclaw: ['openclaw', 'openclaw'],
  'hermes-agent': ['hermes', 'hermes-agent'],
}

const VERSION_PATTERN = /^\d+\.\d+\.\d+(-[\w.]+)?$/

function readPackage(directory: string, packageName: string): Installation | undefined {
  const files = new SettingsFiles()
  const manifest =
    files.readFields(path.join(directory, 'package.json')) ??
    files.readFields(path.join(directory, 'pyproject.toml'))?.project
  const version = getNestedValue(manifest, 'name') === packageName && getNestedValue(manifest, 'version')
  return typeof version === 'string' && VERSION_PATTERN.test(version) ? { version, directory } : undefined
}

/** Reads the name of the package's `.dist-info` directory in the Python environment at `prefix`. */
function readPythonPackage(prefix: string, packageName: string): Installation | undefined {
  const library = path.join(prefix, 'lib')
  const pattern = new RegExp(`^${packageName.replaceAll('-', '_')}-(\\d+\\.\\d+\\.\\d+).*\\.dist-info$`)
  const version = ['', ...listEntryNames(library).filter((name) => name.startsWith('python'))]
    .flatMap((name) => listEntryNames(path.join(library, name, 'site-packages')))
    .flatMap((name) => pattern.exec(name)?.[1] ?? [])[0]
  return version ? { version } : undefined
}

/** Homebrew and Claude Code's installer link the command into a directory that is named after the version. */
function readVersionedPath(realPath: string, command: string): Installation | undefined {
  const pattern = new RegExp(
    `/(?:(?:Cellar|Caskroom)/${command}(?:-code|-cli|-agent)?|${command}/versions)/(\\d+\\.\\d+\\.\\d+)`,
  )
  const version = pattern.exec(realPath.replaceAll('\\', '/'))?.[1]
  return version ? { version } : undefined
}

/**
 * Identifies the agent's first command on the search path from the files around it, and never runs it. With a home that
 * stands for a whole host, directories outside that home are ignored.
 */
export function findInstallation(agent: AgentId, locations: PathResolver): Installation | undefined {
  const [command, packageName] = PROGRAMS[agent] ?? []
  if (!command || !packageName) return undefined
  const { host } = locations
  const fileNames = host.platform === 'win32' ? [`${command}.exe`, `${command}.cmd`] : [command]
  const program = getProgramSearchPaths(host)
    .filter((directory) => locations.hasSystemRoot() || isWithin(host.home, directory))
    .flatMap((directory) => fileNames.map((name) => path.join(directory, name)))
    .find(pathExists)
  const realPath = program && tryResolveRealPath(program)
  const packageDirectories = [
    // On Windows, npm puts a script next to `node_modules` instead of a link.
    ...(realPath
      ? [path.join(path.dirname(realPath), 'node_modules', packageName), ...getPathAndAncestors(path.dirname(realPath))]
      : []),
    // Hermes's installer clones its repository, and starts it through a script.
    ...(agent === 'hermes-agent' ? locations.resolveAll('$HERMES_HOME/hermes-agent') : []),
  ]
  const installation = realPath
    ? ((agent === 'hermes-agent' ? readPythonPackage(path.join(realPath, '..', '..'), packageName) : undefined) ??
      readVersionedPath(realPath, command))
    : undefined
  return (
    packageDirectories
      .values()
      .map((directory) => readPackage(directory, packageName))
      .find(Boolean) ?? installation
  )
}
