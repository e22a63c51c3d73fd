// What the runs under Wine and on a case-insensitive disk share.
import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { isRoot } from '../../build/system.ts'

/** The commands that read or write skills' files. The others mostly wait for a model, whatever the platform. */
const CLI_TEST_NAMES = `add add-fidelity agents backup check damaged-data export history killed-install list plain-text
  restore-moves shared-directories sharing update`.split(/\s+/)
const LIBRARY_TEST_NAMES = ['agents/discover', 'findings-cache', 'library', 'placement', 'watcher']

/** Vitest filters for the tests of the command line and of the file-system layer. */
const DEFAULT_FILTERS = [
  ...CLI_TEST_NAMES.map((name) => `test/electron/cli/${name}.test.ts`),
  ...LIBRARY_TEST_NAMES.map((name) => `test/electron/library/${name}.test.ts`),
  'test/electron/changes/',
  'test/electron/platform/',
  'test/electron/storage/',
  'test/electron/portability.test.ts',
]

/** The script's arguments, such as file filters and `-t TITLE`, replace the default filters. */
export function getVitestArguments() {
  const scriptArguments = process.argv.slice(2)
  return [
    'node_modules/vitest/vitest.mjs',
    'run',
    '--maxWorkers=3',
    // Importing the product again for each file would take longer than the tests under Wine.
    '--no-isolate',
    '--testTimeout=600000',
    '--reporter=verbose',
    '--reporter=./test/platforms/count-reporter.ts',
    ...(scriptArguments.length > 0 ? scriptArguments : DEFAULT_FILTERS),
  ]
}

export function exitWithError(reason) {
  console.error(reason)
  process.exit(1)
}

/** `packagesByProgram` maps each required program to its Debian package. */
export function installMissingPackages(packagesByProgram) {
  const packages = Object.entries<string>(packagesByProgram).flatMap(([program, name]) =>
    spawnSync('which', [program]).status === 0 || fs.existsSync(program) ? [] : name,
  )
  if (packages.length === 0) return
  if (!isRoot) exitWithError(`Some system packages are missing. Run:\n\n  sudo apt-get install ${packages.join(' ')}\n`)
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } } as const
  execFileSync('apt-get', ['update', '-qq'], options)
  execFileSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], options)
}
