// Preloaded with `--import`. Sends SIGKILL to the process before it renames a file to a path that contains
// `KILL_BEFORE_RENAME`.
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'

const { renameSync } = fs
fs.renameSync = (from, to) => {
  if (String(to).replaceAll('\\', '/').includes(process.env.KILL_BEFORE_RENAME)) process.kill(process.pid, 'SIGKILL')
  renameSync(from, to)
}
syncBuiltinESMExports()
