import path from 'node:path'
import { test } from '../support/app.ts'
import { expectWorkingCommandLine, writeSmokeTestSkills, runExpectingSuccess } from './smoke.ts'

/** SKILLDESK_NPM_SOURCE specifies a tarball or a Git URL to install instead of the contents of dist. */
test('the CLI installs with npm and runs with its models', ({ environment }) => {
  const packTarball = () =>
    runExpectingSuccess('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', environment.base])
  const source = process.env.SKILLDESK_NPM_SOURCE || path.join(environment.base, packTarball().stdout.trim())
  const prefix = path.join(environment.base, 'npm')
  runExpectingSuccess('npm', ['install', '--global', '--no-audit', '--prefix', prefix, source], {
    cwd: environment.base,
  })
  writeSmokeTestSkills(environment)
  expectWorkingCommandLine(
    path.join(prefix, process.platform === 'win32' ? 'skilldesk.cmd' : 'bin/skilldesk'),
    environment,
  )
})
