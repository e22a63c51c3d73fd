import fs from 'node:fs'
import path from 'node:path'
import type { HostEnvironment } from './host-environment.ts'

/** macOS ships these in /usr/bin as shims, which only offer to install the developer tools. */
const DEVELOPER_TOOL_SHIMS = new Set('python3 pip3 git make cc gcc g++ clang swift'.split(' '))
const DEVELOPER_DIRECTORIES = [
  'Library/Developer/CommandLineTools/usr/bin',
  'Applications/Xcode.app/Contents/Developer',
  'var/db/xcode_select_link',
]

function isDeveloperToolShim(file: string, env: HostEnvironment['env']): boolean {
  const systemRoot = env.SKILLDESK_SYSTEM_DIR || '/'
  return (
    DEVELOPER_TOOL_SHIMS.has(path.basename(file)) &&
    path.dirname(file) === path.join(systemRoot, 'usr', 'bin') &&
    !env.DEVELOPER_DIR &&
    !DEVELOPER_DIRECTORIES.some((directory) => fs.existsSync(path.join(systemRoot, directory)))
  )
}

/** Until Python is installed from the Store, its execution aliases on Windows lead to a program that opens the Store. */
function isStoreRedirector(file: string): boolean {
  try {
    return /AppInstallerPythonRedirector\.exe$/i.test(fs.readlinkSync(file))
  } catch {
    return false
  }
}

/** Returns whether the existing `file` only offers to install the program of its name. Nothing is executed. */
export function isProgramStub(file: string, { platform, env }: Pick<HostEnvironment, 'platform' | 'env'>): boolean {
  return platform === 'darwin' ? isDeveloperToolShim(file, env) : platform === 'win32' && isStoreRedirector(file)
}
