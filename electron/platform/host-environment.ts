import { homedir } from 'node:os'
import path from 'node:path'

/** The host environment as an injected dependency, so that tests can pass a temporary one. */
export interface HostEnvironment {
  readonly home: string
  readonly env: Readonly<Record<string, string | undefined>>
  readonly platform: NodeJS.Platform
  /** Directory for settings, history and caches, shared by the app and the CLI. */
  readonly dataDir: string
  /** Set if `home` is a directory that the user added. */
  readonly addedHomeName?: string
}

/** Returns the per-user application data directory, equivalent to Electron's `appData`. */
export function getAppDataDirectory({ home, env, platform }: Omit<HostEnvironment, 'dataDir'>): string {
  if (platform === 'darwin') return path.join(home, 'Library', 'Application Support')
  if (platform === 'win32') return env.APPDATA || path.join(home, 'AppData', 'Roaming')
  return env.XDG_CONFIG_HOME || path.join(home, '.config')
}

/**
 * Variable names are case-insensitive on Windows, which spells one `Path`, but a worker thread's `process.env` copy is
 * case-sensitive.
 */
function getEnvironmentVariables(): HostEnvironment['env'] {
  if (process.platform !== 'win32') return process.env
  return Object.fromEntries(Object.entries(process.env).map(([name, value]) => [name.toUpperCase(), value]))
}

export function getHostEnvironment(): HostEnvironment {
  const host = { home: homedir(), env: getEnvironmentVariables(), platform: process.platform }
  const dataDir = path.resolve(host.env.SKILLDESK_DATA_DIR || path.join(getAppDataDirectory(host), 'Skill Desk'))
  return { ...host, dataDir }
}
