import path from 'node:path'
import type { HostEnvironment } from './host-environment.ts'

/**
 * An app launched from the Dock or the Start menu lacks the shell's `PATH`, so the installers' default directories are
 * appended.
 */
export function getProgramSearchPaths({ env, home, platform }: HostEnvironment): string[] {
  const homeInstallPaths = [
    '.local/bin',
    '.claude/local',
    '.npm-global/bin',
    '.volta/bin',
    '.bun/bin',
    'AppData/Roaming/npm',
    'AppData/Local/Programs/OpenAI/Codex/bin',
  ]
  return [
    ...(env.PATH ?? '').split(path.delimiter).filter((directory) => path.isAbsolute(directory)),
    ...homeInstallPaths.map((directory) => path.join(home, directory)),
    ...(platform === 'darwin' ? ['/opt/homebrew/bin', '/usr/local/bin'] : []),
  ]
}
