import fs from 'node:fs'
import path from 'node:path'
import electron from 'electron/package.json' with { type: 'json' }

export const ELECTRON_RUNTIME = path.resolve(process.env.ELECTRON_OVERRIDE_DIST_PATH ?? 'node_modules/electron/dist')
/** Debian's 7-Zip, for hosts where electron-builder cannot download its own. */
export const SEVEN_ZIP = '/usr/bin/7zz'

export const readRuntimeVersion = () =>
  fs.readFileSync(path.join(ELECTRON_RUNTIME, 'version'), 'utf8').trim().replace(/^v/, '')
/** Whether setup installed a different Electron version from the one that is released. */
export const isFallbackRuntime = () => readRuntimeVersion() !== electron.version

export const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
export const isRoot = process.getuid?.() === 0

/** Chromium does not start as root with its sandbox enabled. Non-root users keep the sandbox. */
export const electronFlags = isRoot ? ['--no-sandbox'] : []
