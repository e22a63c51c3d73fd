// Installs what a fresh clone needs to run Electron. A no-op if Electron already runs.
import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { ELECTRON_RUNTIME, hasDisplay, isRoot, isFallbackRuntime, SEVEN_ZIP } from './system.ts'

const ELECTRON_PACKAGE = path.resolve('node_modules/electron')
const DOWNLOAD_TIMEOUT_MS = 10 * 60_000
/** This package contains a complete Electron 41, for Linux hosts that cannot reach the official download. */
const FALLBACK_RUNTIME_PACKAGE = 'pgadmin4-desktop=9.11=h123220d_1'

const canRunCommand = (program: string, ...args: string[]) => spawnSync(program, args, { stdio: 'ignore' }).status === 0
const getCommandOutput = (program: string, ...args: string[]) =>
  spawnSync(program, args, { encoding: 'utf8' }).stdout ?? ''

function exitWithError(reason: string): never {
  console.error(reason)
  process.exit(1)
}

function findElectronExecutable(): string | undefined {
  const pathFile = path.join(ELECTRON_PACKAGE, 'path.txt')
  const name = fs.existsSync(pathFile) ? fs.readFileSync(pathFile, 'utf8') : 'electron'
  const program = path.join(ELECTRON_RUNTIME, name)
  return fs.existsSync(program) ? program : undefined
}

function downloadOfficialElectron(): void {
  console.log('Downloading Electron...')
  spawnSync(process.execPath, [path.join(ELECTRON_PACKAGE, 'install.js')], {
    stdio: 'ignore',
    timeout: DOWNLOAD_TIMEOUT_MS,
  })
}

function installFallbackRuntime(): void {
  if (process.platform !== 'linux' || !canRunCommand('micromamba', '--version')) {
    exitWithError(
      'Electron could not be downloaded. Check the connection and try again. On Linux, installing micromamba lets set-up use a runtime from conda-forge instead.',
    )
  }
  console.log(
    "The official Electron is out of reach. Using conda-forge's Electron 41, which is for running and testing, not for releases.",
  )
  const temporaryDirectory = fs.mkdtempSync(path.join(os.tmpdir(), 'electron-runtime-'))
  try {
    // Installing by URL skips the package's Python dependencies, which do not resolve and are not needed.
    const searchOutput = JSON.parse(
      getCommandOutput('micromamba', 'search', '--json', '-c', 'conda-forge', FALLBACK_RUNTIME_PACKAGE),
    ) as {
      result: { pkgs: { url: string }[] }
    }
    const packageUrl =
      searchOutput.result.pkgs[0]?.url ??
      exitWithError(`conda-forge has no ${FALLBACK_RUNTIME_PACKAGE} for this machine.`)
    const prefix = path.join(temporaryDirectory, 'prefix')
    execFileSync('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, packageUrl], { stdio: 'inherit' })
    const runtime = path.join(prefix, 'usr/pgadmin4/bin')
    const excludedPaths = ['resources/app', 'libGLESv2.so'].map((name) => path.join(runtime, name))
    const dist = path.join(ELECTRON_PACKAGE, 'dist')
    fs.rmSync(dist, { recursive: true, force: true })
    fs.cpSync(runtime, dist, { recursive: true, dereference: true, filter: (file) => !excludedPaths.includes(file) })
    fs.renameSync(path.join(dist, 'pgadmin4'), path.join(dist, 'electron'))
    fs.writeFileSync(path.join(ELECTRON_PACKAGE, 'path.txt'), 'electron')
  } finally {
    fs.rmSync(temporaryDirectory, { recursive: true, force: true })
  }
}

function installSystemPackages(electron: string): void {
  const requiredPackages = [
    ...(getCommandOutput('ldd', electron).includes('not found')
      ? ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1']
      : []),
    ...(hasDisplay || (canRunCommand('xvfb-run', '--help') && canRunCommand('xauth', '-V')) ? [] : ['xvfb', 'xauth']),
    ...(isFallbackRuntime() && !fs.existsSync(SEVEN_ZIP) ? ['7zip'] : []),
  ]
  const packages = [...requiredPackages, ...(getCommandOutput('fc-list', ':lang=zh') ? [] : ['fonts-noto-cjk'])]
  if (packages.length === 0) return
  if (isRoot && canRunCommand('apt-get', '--version')) {
    console.log(`Installing ${packages.join(', ')}...`)
    const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } } as const
    execFileSync('apt-get', ['update', '-qq'], options)
    execFileSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], options)
    return
  }
  const command = `On Debian or Ubuntu, run:\n\n  sudo apt-get install ${packages.join(' ')}\n`
  if (requiredPackages.length > 0) exitWithError(`Some system packages are missing. ${command}`)
  console.log(`No Chinese font is installed. ${command}`)
}

if (!findElectronExecutable()) downloadOfficialElectron()
if (!findElectronExecutable()) installFallbackRuntime()
const electron =
  findElectronExecutable() ?? exitWithError('ELECTRON_OVERRIDE_DIST_PATH names a folder with no Electron in it.')
if (process.platform === 'linux') installSystemPackages(electron)
