// `npm run test:case-insensitive`: runs Vitest with every temporary directory on an exFAT image, which ignores case.
import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { isRoot } from '../../build/system.ts'
import { exitWithError, getVitestArguments, installMissingPackages } from './suite.ts'

/** The image is sparse. */
const IMAGE_BYTES = 4 * 2 ** 30

const runCommand = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' }).trim()

function runSuite() {
  using cleanup = new DisposableStack()
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'skilldesk-exfat-'))
  cleanup.defer(() => fs.rmSync(directory, { recursive: true }))
  const [imageFile, mountPoint] = ['disk.img', 'disk'].map((name) => path.join(directory, name))
  fs.mkdirSync(mountPoint)
  fs.writeFileSync(imageFile, '')
  fs.truncateSync(imageFile, IMAGE_BYTES)
  runCommand('mkfs.exfat', '--cluster-size=4K', imageFile)
  const device = runCommand('losetup', '--find', '--show', imageFile)
  cleanup.defer(() => runCommand('losetup', '--detach', device))
  runCommand('mount.exfat-fuse', device, mountPoint)
  cleanup.defer(() => runCommand('umount', '--lazy', mountPoint))
  const env = { ...process.env, SKILLDESK_TEST_PLATFORM: 'exfat', SKILLDESK_TEST_DIRECTORY: mountPoint }
  return spawnSync(process.execPath, getVitestArguments(), { env, stdio: 'inherit' }).status ?? 1
}

if (process.platform !== 'linux' || !isRoot)
  exitWithError('This command mounts a disk image, so it needs root on Linux.')
installMissingPackages({ 'mkfs.exfat': 'exfatprogs', 'mount.exfat-fuse': 'exfat-fuse' })
// An interrupt ends Vitest, after which this process still unmounts the image.
process.on('SIGINT', () => {})
process.exitCode = runSuite()
