import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

export const CACHE_DIRECTORY = path.resolve(import.meta.dirname, '../../.cache/live')

/** Installs conda-forge's CPU build of `name` into a git-ignored directory, and returns the path of `program`. */
export function installCondaPackage(name, program) {
  const prefix = path.join(CACHE_DIRECTORY, name)
  const file = path.join(prefix, 'bin', program)
  const createArgs = ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', `${name}=*=cpu*`]
  if (!fs.existsSync(file)) execFileSync('micromamba', createArgs, { stdio: 'inherit' })
  return file
}

export async function findFreePort() {
  const probe = net.createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address() as any
  await once(probe.close(), 'close')
  return port
}

/** Resolves, once `readyUrl` responds, with a function that kills the server's process group. */
export async function startServerProcess(program, args, env, readyUrl) {
  const server = spawn(program, args, { env: { HOME: CACHE_DIRECTORY, ...env }, stdio: 'ignore', detached: true })
  const stopServer = () => {
    process.off('exit', stopServer)
    if (server.exitCode === null) process.kill(-Number(server.pid))
  }
  process.on('exit', stopServer).once('SIGINT', () => process.exit(130))
  while (!(await fetch(readyUrl).catch(() => undefined))?.ok) {
    if (server.exitCode !== null) throw new Error(`${program} ended with status ${server.exitCode}`)
    await sleep(200)
  }
  return stopServer
}
