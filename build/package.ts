// Packages dist for the current platform. `--smoke-test DIRECTORY` quickly builds only what the smoke test needs.
// `--deb` builds only the deb, with `dpkg-deb` instead of the fpm that electron-builder downloads.
import fs from 'node:fs'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { build, Platform, type Configuration } from 'electron-builder'
import { createBuilderConfiguration } from './electron-builder.ts'
import { requireMatchingModel } from './matching-model.ts'
import { ELECTRON_RUNTIME, isFallbackRuntime, readRuntimeVersion, SEVEN_ZIP } from './system.ts'

const { 'smoke-test': smokeTestDirectory, deb: isDebOnly } = parseArgs({
  options: { 'smoke-test': { type: 'string' }, deb: { type: 'boolean' } },
}).values
const isLinux = process.platform === 'linux'

// A CI workflow passes an undefined secret as an empty string, which electron-builder would treat as a path.
for (const [name, value] of Object.entries(process.env)) if (value === '') delete process.env[name]
// Maximum compression takes minutes, so only releases use it.
if (smokeTestDirectory || isFallbackRuntime())
  process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL ??= smokeTestDirectory ? '1' : '5'
if (isFallbackRuntime()) process.env.ELECTRON_BUILDER_7ZIP_PATH ??= SEVEN_ZIP
if (isDebOnly) process.env.CUSTOM_FPM_PATH = path.resolve('build/dpkg-deb.ts')

requireMatchingModel('dist')
const config: Configuration = {
  ...createBuilderConfiguration(process.env),
  ...(isFallbackRuntime() && { electronDist: ELECTRON_RUNTIME, electronVersion: readRuntimeVersion() }),
  ...(smokeTestDirectory && { directories: { output: smokeTestDirectory } }),
}
const targets = isDebOnly
  ? Platform.LINUX.createTarget('deb')
  : smokeTestDirectory || isFallbackRuntime()
    ? Platform.current().createTarget(isLinux ? 'tar.gz' : 'dir')
    : undefined
const artifacts = await build({ config, targets, publish: 'never' })

for (const file of artifacts.filter((name) => !/\.(?:blockmap|yml)$/.test(name))) {
  console.log(`Made ${path.relative('.', file)} (${Math.round(fs.statSync(file).size / 1e6)} MB)`)
}
if (isFallbackRuntime() && isDebOnly) {
  console.log(`It runs on the stand-in Electron ${readRuntimeVersion()}: for testing, not for release.`)
} else if (isFallbackRuntime()) {
  console.log(
    `Made only the unpacked folder and the tar.gz, on the stand-in Electron ${readRuntimeVersion()}: for testing, not for release.`,
    `The AppImage needs tools from GitHub, which set-up could not reach. --deb builds the deb.`,
  )
} else if (isLinux && !smokeTestDirectory && !artifacts.some((file) => file.endsWith('.deb'))) {
  console.log(
    'Made no deb: it must name a maintainer and an address. Set SKILLDESK_MAINTAINER and SKILLDESK_RELEASE_URL.',
  )
}
