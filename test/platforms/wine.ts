// `npm run test:windows`: runs Vitest on Windows' Node under Wine. Its tools are installed in .cache/windows.
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { build, VERSION as ROLLDOWN_VERSION } from 'rolldown'
import { exitWithError, getVitestArguments, installMissingPackages } from './suite.ts'

const CACHE_DIRECTORY = path.resolve('.cache/windows')
const TOOLS_DIRECTORY = path.join(CACHE_DIRECTORY, `tools-${ROLLDOWN_VERSION}`)
const ROLLDOWN_BINDING = '@rolldown/binding-win32-x64-msvc'
const LINKER = 'x86_64-w64-mingw32-ld'
const MIN_NODE_MAJOR = 22

const wineEnv = {
  PATH: process.env.PATH,
  HOME: path.join(CACHE_DIRECTORY, 'home'),
  // Wine encodes file names in the locale's character set.
  LANG: 'C.UTF-8',
  WINEPREFIX: path.join(CACHE_DIRECTORY, 'prefix'),
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree,mshtml=',
}

const toWindowsPath = (location) => `Z:${location.replaceAll('/', '\\')}`

function createWinePrefix() {
  const libraryFile = path.join(wineEnv.WINEPREFIX, 'drive_c/windows/system32/bcryptprimitives.dll')
  if (fs.existsSync(libraryFile)) return
  fs.mkdirSync(wineEnv.HOME, { recursive: true })
  for (const args of [
    ['wineboot', '-i'],
    ['winecfg', '-v', 'win10'],
  ])
    execFileSync('wine', args, { env: wineEnv, stdio: 'ignore' })
  if (fs.existsSync(libraryFile)) return
  // Vitest's bundler imports `ProcessPrng`, which Wine 8 lacks. `SystemFunction036` takes the same parameters.
  const definitionFile = path.join(CACHE_DIRECTORY, 'bcryptprimitives.def')
  fs.writeFileSync(definitionFile, 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n')
  execFileSync(LINKER, ['--shared', '--entry=0', '-o', libraryFile, definitionFile])
}

function installTools() {
  if (fs.existsSync(path.join(TOOLS_DIRECTORY, 'node_modules/.package-lock.json'))) return
  fs.mkdirSync(TOOLS_DIRECTORY, { recursive: true })
  fs.writeFileSync(path.join(TOOLS_DIRECTORY, 'package.json'), '{"private":true}')
  // `--force` installs a package for another operating system.
  const packages = [`${ROLLDOWN_BINDING}@${ROLLDOWN_VERSION}`, 'core-js']
  execFileSync('npm', ['install', '--force', '--no-audit', '--no-fund', ...packages], {
    cwd: TOOLS_DIRECTORY,
    stdio: 'inherit',
  })
}

/** Every process loads the result, and opening hundreds of files takes seconds under Wine. */
const bundlePreloadScript = (file) =>
  build({
    input: 'test/platforms/wine-preload.cjs',
    platform: 'node',
    resolve: { modules: [path.join(TOOLS_DIRECTORY, 'node_modules')] },
    output: { file, format: 'cjs' },
  })

/** Returns the path of the newest `node.exe` from conda-forge that starts under this Wine. */
function installNewestNode() {
  const channelArguments = ['--platform', 'win-64', '-c', 'conda-forge']
  const search = spawnSync('micromamba', ['search', '--json', ...channelArguments, 'nodejs'], { maxBuffer: 2 ** 28 })
  if (search.status !== 0) exitWithError("micromamba is required to install Windows' Node from conda-forge.")
  const versions = [...new Set<string>(JSON.parse(String(search.stdout)).result.pkgs.map(({ version }) => version))]
    .filter((version) => Number.parseInt(version) >= MIN_NODE_MAJOR)
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
  for (const version of versions) {
    const prefix = path.join(CACHE_DIRECTORY, `node-${version}`)
    const executable = path.join(prefix, 'node.exe')
    if (!fs.existsSync(executable))
      execFileSync('micromamba', ['create', '-qy', '-p', prefix, '--no-deps', ...channelArguments, `nodejs=${version}`])
    if (spawnSync('wine', [executable, '-e', '0'], { env: wineEnv, stdio: 'ignore' }).status === 0) return executable
  }
  return exitWithError(`None of these versions of Node starts under Wine: ${versions.join(', ')}`)
}

/** Builds a copy of the project in `directory`, with `using` declarations compiled, because Node 22 cannot parse them. */
async function buildProjectCopy(directory) {
  const target = `node${MIN_NODE_MAJOR}`
  const sourceNames = [
    'build',
    'electron',
    'renderer',
    'shared',
    'test',
    'package.json',
    'tsconfig.json',
    'vitest.config.ts',
  ]
  for (const name of sourceNames) fs.cpSync(name, path.join(directory, name), { recursive: true })
  for (const name of ['node_modules', '.cache']) fs.symlinkSync(path.resolve(name), path.join(directory, name))
  const env = { ...process.env, SKILLDESK_NODE_TARGET: target }
  execFileSync(process.execPath, ['build/bundle.ts'], { cwd: directory, env, stdio: 'pipe' })
  // Some tests run source files in a child process, without Vitest's compiler.
  for (const name of fs.globSync('electron/**/*.ts', { cwd: directory })) {
    const file = path.join(directory, name)
    if (!/\busing \w+ =/.test(fs.readFileSync(file, 'utf8'))) continue
    const external = (id, importer) => importer === file && !id.includes('@oxc-project/runtime')
    await build({ input: file, platform: 'node', external, transform: { target }, output: { file } })
  }
}

if (process.platform !== 'linux') exitWithError('This command needs Linux. On Windows, run `npm test`.')
installMissingPackages({ wine: 'wine', '/usr/lib/wine/wine64': 'wine64', [LINKER]: 'binutils-mingw-w64-x86-64' })
createWinePrefix()
installTools()
const preloadFile = path.join(TOOLS_DIRECTORY, 'preload.cjs')
await bundlePreloadScript(preloadFile)
const executable = installNewestNode()
console.log(`Running on Windows' ${path.basename(path.dirname(executable))}`)

const env = {
  ...wineEnv,
  NO_COLOR: '1',
  NODE_COMPILE_CACHE: toWindowsPath(path.join(CACHE_DIRECTORY, 'compile-cache')),
  SKILLDESK_TEST_PLATFORM: 'wine',
  NODE_OPTIONS: `--no-warnings --require "${toWindowsPath(preloadFile).replaceAll('\\', '/')}"`,
  NAPI_RS_NATIVE_LIBRARY_PATH: toWindowsPath(path.join(TOOLS_DIRECTORY, 'node_modules', ROLLDOWN_BINDING)),
}
const projectDirectory = fs.mkdtempSync(path.join(os.tmpdir(), 'skilldesk-wine-'))
await buildProjectCopy(projectDirectory)
// Windows' Node crashes if its output is a Unix pipe, so it writes to a file that `tail` follows.
const logFile = path.join(projectDirectory, 'output.log')
const logDescriptor = fs.openSync(logFile, 'a')
const vitest = spawn('wine', [executable, ...getVitestArguments()], {
  env,
  cwd: projectDirectory,
  stdio: ['ignore', logDescriptor, logDescriptor],
})
const tail = spawn('tail', ['-n', '+1', '-f', `--pid=${vitest.pid}`, logFile], { stdio: 'inherit' })
const [[exitCode]] = await Promise.all([once(vitest, 'exit'), once(tail, 'exit')])
fs.rmSync(projectDirectory, { recursive: true })
process.exitCode = exitCode ?? 1
