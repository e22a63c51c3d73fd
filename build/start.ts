import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { electronFlags, hasDisplay } from './system.ts'

if (hasDisplay) {
  const electron = createRequire(import.meta.url)('electron') as string
  // Electron-based editors leave `ELECTRON_RUN_AS_NODE` set in their terminals.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined }
  process.exitCode = spawnSync(electron, [...electronFlags, '.'], { stdio: 'inherit', env }).status ?? 1
} else {
  console.log('Skill Desk is built, but this machine has no display for its window. The command line needs none:\n')
  console.log('  node dist/skilldesk.js --help\n')
}
