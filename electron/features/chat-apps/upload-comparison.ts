import { createHash } from 'node:crypto'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { memoize } from '../../../shared/memoize.ts'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { parseSkillDocument } from '../../../shared/skill/document.ts'
import { SKILL_FILE_NAME, type Skill } from '../../../shared/skill/skill.ts'
import { createClaudeBundle } from '../export/export-for-claude.ts'
import type { ExportBundle } from '../export/export.ts'

interface UploadContent {
  /** Covers the description, the instructions and every other file that is not hidden. */
  readonly digest: string
  readonly fields: Readonly<Record<string, unknown>>
}

/** It is unknown whether the app retains these. */
export const isHiddenFile = (file: string) => /(?:^|\/)\./.test(file)

/** The front matter is compared by value, because the app may serialize it differently. */
export function computeUploadContent({ entries, summary: { exportedAs } }: ExportBundle): UploadContent {
  const hash = createHash('sha256')
  let fields: UploadContent['fields'] = {}
  for (const entry of entries.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    const file = path.posix.relative(exportedAs, entry.path)
    if (isHiddenFile(file)) continue
    let bytes = entry.read()
    if (file === SKILL_FILE_NAME) {
      const document = parseSkillDocument(new TextDecoder().decode(bytes), exportedAs, 'utf-8')
      fields = document.fields
      bytes = Buffer.from(JSON.stringify([document.description, document.body.replaceAll('\r\n', '\n').trim()]))
    }
    hash.update(`${file}\0${bytes.length}\0`).update(bytes)
  }
  return { digest: hash.digest('base64'), fields }
}

/** Identifies a version, including the fields that `digest` omits. */
export const computeVersionDigest = (content: UploadContent) =>
  createHash('sha256').update(JSON.stringify(content)).digest('base64')

/** Returns what an upload of `skill` would contain, or null if it cannot be packed. */
export const getUploadContent = memoize((skill: Skill): UploadContent | null => {
  try {
    return computeUploadContent(createClaudeBundle(skill, new Set(), false))
  } catch (error) {
    if (error instanceof UserFacingError) return null
    throw error
  }
})

/** A field that only `original` has is no difference, because it is unknown which fields the app retains. */
export function isCopyCurrent(original: Skill, copy: Skill): boolean {
  const [expected, actual] = [getUploadContent(original), getUploadContent(copy)]
  return (
    expected !== null &&
    expected.digest === actual?.digest &&
    Object.entries(actual.fields).every(
      ([key, value]) => key === 'description' || isDeepStrictEqual(value, expected.fields[key]),
    )
  )
}
