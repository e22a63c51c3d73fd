// Runs a command, under Xvfb where there is no display.
import { spawnSync } from 'node:child_process'
import { hasDisplay } from './system.ts'

const xvfb = hasDisplay ? [] : ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1200x24']
const [program = '', ...args] = [...xvfb, ...process.argv.slice(2)]
// On Windows, npm's executables are .cmd files, which require a shell.
process.exitCode = spawnSync(program, args, { stdio: 'inherit', shell: process.platform === 'win32' }).status ?? 1
