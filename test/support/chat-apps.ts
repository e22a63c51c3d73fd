import fs from 'node:fs'
import path from 'node:path'
import { loadFileSource } from '../../electron/features/install/load-source.ts'
import { getAppDataDirectory } from '../../electron/platform/host-environment.ts'

/** Returns the directory of Claude Desktop's copies of one account's skills, relative to the home directory. */
export const getAccountDirectory = ({ home, host }) =>
  path.relative(
    home,
    path.join(getAppDataDirectory(host), 'Claude/local-agent-mode-sessions/skills-plugin/org/account'),
  )

/** Does what Claude Desktop does after an upload: it replaces its copy with the contents of `archive`. */
export async function simulateUpload(environment, archive) {
  const [{ name, files }] = (await loadFileSource([environment.path(archive)], [])).skills as any
  const directory = `${getAccountDirectory(environment)}/skills/${name}`
  fs.rmSync(environment.path(directory), { recursive: true, force: true })
  environment.write(Object.fromEntries([...files].map(([file, { bytes }]) => [`${directory}/${file}`, bytes])))
}
