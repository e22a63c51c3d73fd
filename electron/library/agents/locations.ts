import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { VARIABLE_DEFAULTS, type AgentDirectories } from '../../../shared/agents/table.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { getPathAndAncestors } from '../../platform/paths.ts'

const PLATFORM_DEFAULTS: Partial<Record<NodeJS.Platform, Record<string, string>>> = {
  darwin: {
    CLAUDE_MANAGED: '/Library/Application Support/ClaudeCode',
    WINDSURF_MANAGED: '/Library/Application Support/Windsurf',
  },
  win32: {
    CLAUDE_MANAGED: '/Program Files/ClaudeCode',
    WINDSURF_MANAGED: '/ProgramData/Windsurf',
    APPDATA: '~/AppData/Roaming',
    LOCALAPPDATA: '~/AppData/Local',
    GOOSE_CONFIG: '$APPDATA/Block/goose/config',
    HERMES_HOME: '$LOCALAPPDATA/hermes',
  },
  linux: { CLAUDE_MANAGED: '/etc/claude-code', WINDSURF_MANAGED: '/etc/windsurf' },
}

export function pathExists(location: string): boolean {
  return fs.existsSync(location)
}

/** Returns the sorted entry names of `directory`, or an empty array if it is missing or unreadable. */
export function listEntryNames(directory: string): string[] {
  try {
    return pathExists(directory) ? fs.readdirSync(directory).sort() : []
  } catch {
    return []
  }
}

/**
 * An overridden `home`, such as a test's, represents a whole host, so this host's system-wide directories are excluded.
 */
function getSystemRoot({ home, env }: HostEnvironment): string | undefined {
  if (env.SKILLDESK_SYSTEM_DIR) return path.resolve(env.SKILLDESK_SYSTEM_DIR)
  try {
    return os.userInfo().homedir === home ? path.parse(home).root : undefined
  } catch {
    return undefined
  }
}

/** Resolves the agent table's path templates to absolute paths on one host. */
export class PathResolver {
  readonly host: HostEnvironment
  private readonly systemRoot: string | undefined

  constructor(host: HostEnvironment) {
    this.host = host
    this.systemRoot = getSystemRoot(host)
  }

  /** False if `home` stands for a whole host, so that nothing outside it may be read. */
  hasSystemRoot(): boolean {
    return this.systemRoot !== undefined
  }

  /** Returns undefined if `template` needs a `project` or an environment variable that is not set. */
  resolve(template: string, project?: string): string | undefined {
    const [firstSegment = '', ...remainingSegments] = template.split('/')
    const base = this.resolveBaseDirectory(firstSegment, project)
    return base && template ? path.join(base, ...remainingSegments) : undefined
  }

  /** For a `template` that needs no project and whose environment variable has a default. */
  resolveOrHome(template: string): string {
    return this.resolve(template) ?? this.host.home
  }

  resolveAll(templates = '', project?: string): string[] {
    return templates.split(',').flatMap((template) => this.resolve(template, project) ?? [])
  }

  /** Resolves a path from an environment variable or a settings file, expanding a leading `~`. */
  resolveUserPath(text: string, relativeTo = this.host.home): string {
    return path.resolve(
      relativeTo,
      text.trim().replace(/^~(?=$|[\\/])/, () => this.host.home),
    )
  }

  /** Returns no path if `text` is relative and `project` is undefined. */
  resolveConfiguredPath(text: string, project?: string): string[] {
    const isAbsoluteOrHome = text.startsWith('~') || path.isAbsolute(text)
    return text.trim() && (isAbsoluteOrHome || project) ? [this.resolveUserPath(text, project)] : []
  }

  private resolveBaseDirectory(firstSegment: string, project?: string): string | undefined {
    if (firstSegment === '~') return this.host.home
    if (firstSegment === '') return this.systemRoot
    if (!firstSegment.startsWith('$')) return project && path.join(project, firstSegment)
    const name = firstSegment.slice(1)
    const value = this.host.env[name]?.trim()
    if (value) return this.resolveUserPath(value)
    return this.resolve(PLATFORM_DEFAULTS[this.host.platform]?.[name] ?? VARIABLE_DEFAULTS[name] ?? '')
  }
}

export function listVisiblePaths(directory: string): string[] {
  return listEntryNames(directory).flatMap((name) => (name.startsWith('.') ? [] : path.join(directory, name)))
}

/** Returns `project` and the ancestor directories that the agent also reads, nearest first. */
export function getProjectSearchDirectories(
  project: string,
  parents: AgentDirectories['parents'],
  home: string,
): string[] {
  if (!parents) return [project]
  const directories = getPathAndAncestors(project)
  const repositoryIndex = directories.findIndex((directory) => pathExists(path.join(directory, '.git')))
  if (parents === 'repository-root') return [directories[repositoryIndex] ?? project]
  const count = repositoryIndex >= 0 ? repositoryIndex + 1 : parents === 'always' ? directories.length : 1
  return directories.slice(0, count).filter((directory) => directory === project || directory !== home)
}
