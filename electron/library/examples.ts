import fs from 'node:fs'
import path from 'node:path'
import type { HostEnvironment } from '../platform/host-environment.ts'
import { getExamplesDirectory } from '../storage/examples-directory.ts'
import { renamePath } from '../platform/retry-locked.ts'

/** Does nothing if the directory exists, so the user's edits to the examples are never overwritten. */
export async function writeExampleSkills(host: HostEnvironment): Promise<void> {
  const directory = getExamplesDirectory(host)
  if (fs.existsSync(directory)) return
  const { EXAMPLE_FILES } = await import('../../shared/examples/index.ts')
  fs.mkdirSync(host.dataDir, { recursive: true, mode: 0o700 })
  const temporaryDirectory = fs.mkdtempSync(`${directory}-`)
  for (const [relativePath, text] of Object.entries(EXAMPLE_FILES)) {
    const file = path.join(temporaryDirectory, relativePath)
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.writeFileSync(file, text)
  }
  renamePath(temporaryDirectory, directory)
}
