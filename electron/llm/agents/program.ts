import fs from 'node:fs'
import path from 'node:path'
import type { ProviderId } from '../../../shared/trigger-tests/providers.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { getProgramSearchPaths } from '../../platform/program-paths.ts'
import { listBundledProgramPaths } from './bundled-programs.ts'

const PROGRAMS: Partial<Record<ProviderId, string>> = { 'claude-code': 'claude', codex: 'codex' }

function isExecutableFile(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK)
    return fs.statSync(file).isFile()
  } catch {
    return false
  }
}

/** Only checks the file system. Nothing is executed until the user starts a test. */
export function findAgentProgram(provider: ProviderId, host: HostEnvironment): string | undefined {
  const name = PROGRAMS[provider]
  const names = !name ? [] : host.platform === 'win32' ? [`${name}.exe`, `${name}.cmd`] : [name]
  return findProgram(names, host) ?? listBundledProgramPaths(provider, host).find(isExecutableFile)
}

export function findProgram(names: readonly string[], host: HostEnvironment): string | undefined {
  return getProgramSearchPaths(host)
    .flatMap((directory) => names.map((file) => path.join(directory, file)))
    .find(isExecutableFile)
}
