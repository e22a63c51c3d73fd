import path from 'node:path'
import { Encrypter } from 'age-encryption'
import { expect, onTestFinished, vi } from 'vitest'
import { History } from '../../electron/changes/history/history.ts'
import { matchProjects } from '../../electron/features/backup/restore-projects.ts'
import { createServices } from '../../electron/services.ts'

/** Creates the services as a command does. The test fails on any notice. */
export function createBackupServices({ host }, scope = {}) {
  const services = createServices({ host, systemLocale: 'en', system: { fetch }, scope, isCommandLine: true })
  const notices = []
  services.events.on('noticePosted', (notice) => notices.push(notice))
  onTestFinished(async () => {
    await services[Symbol.asyncDispose]()
    expect(notices).toEqual([])
  })
  return services
}

/** Lowers scrypt's work factor, which otherwise costs seconds for each backup. */
export function useFastKeyDerivation() {
  const { setPassphrase } = Encrypter.prototype as any
  vi.spyOn(Encrypter.prototype, 'setPassphrase').mockImplementation(function (this: Encrypter, passphrase) {
    this.setScryptWorkFactor(2)
    setPassphrase.call(this, passphrase)
  })
}

export async function createBackup(environment, { password = '', scope = {} } = {}) {
  const file = path.join(environment.base, 'all.skillbackup')
  const backupService = await createBackupServices(environment, scope).getBackupService()
  return { file, ...(await backupService.createBackup(file, { password })).summary }
}

export async function restoreBackup(environment, file, { password = '', scope = {} } = {}) {
  const { getBackupService, getLibrary, getPendingChanges, getSettings } = createBackupServices(environment, scope)
  const backupService = await getBackupService()
  const backup = await backupService.openBackup(file, password)
  const { summary, preview } = await backupService.previewRestore(backup, matchProjects(getLibrary(), backup).mapping)
  expect(await getPendingChanges().applyChange(preview.id)).toEqual({ kind: 'applied' })
  const outcomes = Object.fromEntries(summary.skills.map(({ name, outcome }) => [name, outcome]))
  return { ...summary, scope: getSettings().scope, outcomes, undo: () => getPendingChanges().undoChange(preview.id) }
}

/** Returns every version of the skill at `directory`, oldest first, with the contents of its files. */
export function readVersions(environment, directory) {
  const { records, keys, objects } = new History(environment.host)
  const key = keys.getKey(directory)
  return records
    .listVersionIds(key)
    .reverse()
    .map((id) => {
      const { path: _path, ...manifest } = records.readVersion(key, id)
      const contents = manifest.tree.flatMap(([file, node]) =>
        node.type === 'file' ? Buffer.from(objects.readObject(node.hash, file)).toString('latin1') : [],
      )
      return { ...manifest, contents }
    })
}
