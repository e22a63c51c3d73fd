import { createHash } from 'node:crypto'
import fs from 'node:fs'
import { BACKGROUND_SCRIPT } from './thread-contract.ts'

/** The background bundle imports its chunks by content hash, so its digest changes whenever any rule does. */
export const computeBuildId = () =>
  createHash('sha256').update(fs.readFileSync(BACKGROUND_SCRIPT)).update(process.versions.v8).digest('base64')
