import fs from 'node:fs'
import { buffer } from 'node:stream/consumers'
import yauzl from 'yauzl'

/** Returns a zip's entries in the format of `snapshotDirectory`, without using product code. */
export async function snapshotArchive(file) {
  const zip = await yauzl.fromBufferPromise(fs.readFileSync(file))
  const snapshot = {}
  for await (const entry of zip.eachEntry()) {
    const mode = entry.externalFileAttributes >>> 16
    const permissions = (mode & 0o777).toString(8)
    const content = await buffer(await zip.openReadStreamPromise(entry))
    const key = `./${entry.fileName.replace(/\/$/, '')}`
    if (entry.fileName.endsWith('/')) snapshot[key] = `folder ${permissions}`
    else if ((mode & 0o170000) === 0o120000) snapshot[key] = `link ${content.toString()}`
    else snapshot[key] = `${permissions} ${content.toString('latin1')}`
  }
  return snapshot
}
