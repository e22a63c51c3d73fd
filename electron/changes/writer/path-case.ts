import fs from 'node:fs'
import path from 'node:path'

import { lstatIfExists } from '../history/read-tree.ts'

const foldCase = (name: string) => name.normalize().toLowerCase()

/** On a case-insensitive file system, `skill.md` resolves when only `SKILL.md` exists. This distinguishes them. */
export function existsWithExactCase(location: string): boolean {
  const name = path.basename(location).normalize()
  return (
    lstatIfExists(location) !== undefined &&
    fs.readdirSync(path.dirname(location)).some((entryName) => entryName.normalize() === name)
  )
}

export const differsOnlyInCase = (a: string, b: string) => a !== b && foldCase(a) === foldCase(b)

/** Returns whether `to` appears to exist only because the file system resolves it to `from`. */
export function isCaseOnlyRename(from: string, to: string): boolean {
  return differsOnlyInCase(from, to) && lstatIfExists(to) !== undefined && !existsWithExactCase(to)
}
