import fs from 'node:fs'
import path from 'node:path'
import { stringify } from 'smol-toml'
import { PathResolver } from '../../library/agents/locations.ts'
import type { HostEnvironment } from '../../platform/host-environment.ts'
import { ModelFailure } from '../failure.ts'
import { readAgentUserSettings } from './user-settings.ts'

/** cmd.exe, which runs npm's `codex.cmd`, takes 8,191 characters. The remainder is for the program's path. */
const MAX_WINDOWS_COMMAND_CHARACTERS = 7_500
/** Linux takes 128 KiB in one argument. */
const MAX_POSIX_COMMAND_BYTES = 120_000

const SIGN_IN_FILES = ['auth.json', '.env']

export function fitsCommandLine(args: readonly string[], platform: NodeJS.Platform): boolean {
  if (platform !== 'win32') return Buffer.byteLength(args.join(' ')) <= MAX_POSIX_COMMAND_BYTES
  // An upper bound: each argument is quoted, and escaping adds up to four characters to a special one.
  const quotedText = args.map((argument) => `"${argument}"`).join(' ')
  return quotedText.replace(/[()[\]%!^"`<>&|;, *?\\]/g, '_____').length <= MAX_WINDOWS_COMMAND_CHARACTERS
}

/**
 * Creates a `CODEX_HOME` in `runDirectory` for a `skillsConfig` that exceeds the command line. It holds only that
 * setting and links to the sign-in, so that a refreshed token reaches the user's own file.
 */
export function createTemporaryCodexHome(
  host: HostEnvironment,
  runDirectory: string,
  skillsConfig: readonly object[],
): string {
  const userHome = new PathResolver(host).resolveOrHome('$CODEX_HOME')
  // A keyring entry is named after CODEX_HOME, so a temporary one cannot sign in with it.
  if (['keyring', 'auto'].includes(String(readAgentUserSettings('codex', host).cli_auth_credentials_store))) {
    const file = path.join(userHome, 'config.toml')
    throw new ModelFailure('fatal', 'model.tooManySkillsForKeyring', { skillCount: skillsConfig.length, file })
  }
  const home = path.join(runDirectory, 'codex-home')
  fs.mkdirSync(home)
  fs.writeFileSync(path.join(home, 'config.toml'), stringify({ skills: { config: skillsConfig } }))
  for (const name of SIGN_IN_FILES.filter((file) => fs.existsSync(path.join(userHome, file)))) {
    const [target, link] = [path.join(userHome, name), path.join(home, name)]
    // On Windows a symlink to a file needs a privilege, and a hard link does not.
    if (host.platform === 'win32') fs.linkSync(target, link)
    else fs.symlinkSync(target, link)
  }
  return home
}
