import { createMessage, type Message } from '../messages/message.ts'
import { computeFieldEdits } from '../skill/edit-field.ts'
import { isSpecName, MAX_NAME_CHARACTERS, slugifyName } from '../skill/limits.ts'
import { applyEdits } from '../skill/text-edit.ts'

const RESERVED_BY_WINDOWS = /^(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³])\s*(?:\.|$)/i
/** Claude Code skips directories with the first two names, and directory-walking tools skip the third. */
const UNSCANNED_NAMES = /^(?:synced|anthropic-skills|venv)$/
/** The file name limit of common file systems. */
const MAX_FILE_NAME_BYTES = 255

/** Returns an error message if `name` is not a valid skill and directory name for every agent and platform. */
export function validateSkillName(name: string): Message | undefined {
  if (name === '') return createMessage('editor.name.empty')
  if (name.length > MAX_NAME_CHARACTERS) return createMessage('editor.name.tooLong', { limit: MAX_NAME_CHARACTERS })
  if (!isSpecName(name)) return createMessage('editor.name.characters')
  if (RESERVED_BY_WINDOWS.test(name) || UNSCANNED_NAMES.test(name))
    return createMessage('editor.name.reserved', { name })
  return undefined
}

/**
 * Returns a valid, unused name. `toLatin` receives Chinese characters separated by spaces, because each is a syllable.
 */
export function createNameFromTitle(
  title: string,
  toLatin: (text: string) => string,
  isTaken: (name: string) => boolean,
) {
  const words = title.replace(/['’]/g, '').replace(/\p{sc=Han}/gu, ' $& ')
  const slug = slugifyName(toLatin(words).replace(/['`]/g, '').trim()) || 'skill'
  const baseName = validateSkillName(slug) ? `${slug}-skill` : slug
  let name = baseName
  for (let suffix = 2; isTaken(name); suffix++) {
    name = `${slugifyName(baseName.slice(0, MAX_NAME_CHARACTERS - `-${suffix}`.length))}-${suffix}`
  }
  return name
}

/** Normalizes a skill-relative path, typed on any platform, to forward slashes. */
export const normalizeFilePath = (input: string) =>
  input
    .split(/[\\/]/)
    .map((name) => name.trim())
    .join('/')
    .replace(/^\.\//, '')

/** Skills are shared across platforms, so `file` must also be valid on Windows. */
export function validateFilePath(file: string): Message | undefined {
  const segments = file.split('/')
  if (segments.at(-1) === '') return createMessage('editor.file.nameEmpty')
  if (segments.some((name) => /^\.{0,2}$/.test(name))) return createMessage('editor.file.nameOutside')
  if (/[\0-\x1F<>:"|?*]|\.(?:\/|$)/.test(file)) return createMessage('editor.file.nameCharacters')
  if (segments.some((name) => new TextEncoder().encode(name).length > MAX_FILE_NAME_BYTES)) {
    return createMessage('editor.file.nameTooLong')
  }
  const reservedName = segments.find((name) => RESERVED_BY_WINDOWS.test(name))
  return reservedName === undefined ? undefined : createMessage('editor.name.reserved', { name: reservedName })
}

/** Returns `text` with its `name` field set, or unchanged if the front matter cannot be edited safely. */
export const setSkillName = (text: string, name: string, directoryName?: string) =>
  applyEdits(text, computeFieldEdits(text, 'name', name, directoryName) ?? [])
