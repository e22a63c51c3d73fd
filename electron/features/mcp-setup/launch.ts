import path from 'node:path'
import { VARIABLE_DEFAULTS } from '../../../shared/agents/table.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { isWithin } from '../../platform/paths.ts'

export const SERVER_NAME = 'skill-desk'

/** One `mcpServers` entry, in the format that Claude Desktop and most other clients read. */
export interface McpLaunchConfig {
  readonly command: string
  readonly args: readonly string[]
  readonly env: Readonly<Record<string, string>>
}

/** Clients forward little of their environment, so variables that override a directory are set explicitly. */
const FORWARDED_VARIABLES = ['SKILLDESK_DATA_DIR', ...Object.keys(VARIABLE_DEFAULTS)]

/** An AppImage has a different mount point on each launch, so the script is resolved relative to `process.execPath`. */
function createAppImageArguments(relativeScript: string): string[] {
  const script = `require('path').join(process.execPath,'..',${JSON.stringify(relativeScript)})`
  const code = `process.argv=[process.execPath,${script},'mcp'];import(require('url').pathToFileURL(process.argv[1]))`
  // If `--no-sandbox` is absent, the AppImage launcher may prepend it, and Node rejects it there. After `--` it has no
  // effect.
  return ['-e', code, '--', '--no-sandbox']
}

/** The app's executable runs the CLI in Node mode, so neither a Node installation nor a display is required. */
export function createMcpLaunchConfig({ env }: HostEnvironment, program: string, script: string): McpLaunchConfig {
  const forwardedEntries = FORWARDED_VARIABLES.flatMap((name) => (env[name] ? [[name, env[name]] as const] : []))
  const variables = { ELECTRON_RUN_AS_NODE: '1', ...Object.fromEntries(forwardedEntries) }
  // `APPIMAGE` and `APPDIR` may also be inherited from another AppImage that launched this app.
  if (env.APPIMAGE && env.APPDIR && isWithin(path.resolve(env.APPDIR), program)) {
    const args = createAppImageArguments(path.relative(path.dirname(program), script))
    return { command: env.APPIMAGE, args, env: variables }
  }
  return { command: program, args: [script, 'mcp'], env: variables }
}

/**
 * macOS runs an app that was never moved from its download location from a temporary directory, which is removed when
 * it quits.
 */
export const isTranslocated = ({ command }: McpLaunchConfig) => command.includes('/AppTranslocation/')
