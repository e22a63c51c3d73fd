import fs from 'node:fs'
import path from 'node:path'
import { MAX_DIFF_BYTES } from '../../../shared/changes/file-diff.ts'
import { getSkillFileName } from '../../../shared/checks/rule-context.ts'
import type { FileContents } from '../../../shared/ipc/editor.ts'
import { decodeBytes } from '../../../shared/skill/decode.ts'
import { SKILL_FILE_NAME, type Skill } from '../../../shared/skill/skill.ts'
import { isNotFoundError } from '../../platform/file-errors.ts'

const MAX_IMAGE_BYTES = 20_000_000
const IMAGE_EXTENSION_PATTERN = /\.(png|jpe?g|gif|webp|avif|bmp|ico)$/i

export const encodeUtf8 = (text: string) => new TextEncoder().encode(text)

export const getOnDiskFileName = (skill: Skill, file: string) =>
  file === SKILL_FILE_NAME ? getSkillFileName(skill) : file

/** Returns undefined unless the scan listed `file`, so that the renderer cannot address a path outside the skill. */
export function findSkillFilePath(skill: Skill, file: string): string | undefined {
  if (skill.isStandaloneFile) return file === SKILL_FILE_NAME ? skill.path : undefined
  const name = getOnDiskFileName(skill, file)
  return skill.files.includes(name) ? path.join(skill.path, name) : undefined
}

function toTextContents(bytes: Uint8Array): FileContents {
  const { text, encoding } = decodeBytes(bytes)
  if (encoding === 'binary') return { kind: 'binary', size: bytes.length }
  return { kind: encoding === 'utf-8' ? 'text' : 'other-encoding', text }
}

function readFileContents(filePath: string): FileContents {
  const stats = fs.lstatSync(filePath)
  const { size } = stats
  if (stats.isSymbolicLink()) return { kind: 'link', target: fs.readlinkSync(filePath) }
  if (!stats.isFile()) return { kind: 'unreadable' }
  const imageExtension = IMAGE_EXTENSION_PATTERN.exec(filePath)?.[1]
  if (size > (imageExtension ? MAX_IMAGE_BYTES : MAX_DIFF_BYTES)) return { kind: 'too-large', size }
  const bytes = fs.readFileSync(filePath)
  if (!imageExtension) return toTextContents(bytes)
  return { kind: 'image', url: `data:image/${imageExtension.toLowerCase()};base64,${bytes.toString('base64')}`, size }
}

export function readSkillFileContents(skill: Skill, file: string): FileContents {
  const { source } = skill
  if (file === SKILL_FILE_NAME) {
    if (source.kind === 'file') return toTextContents(source.bytes)
    if (source.cause === 'too-large') return { kind: 'too-large', size: Number(source.detail) }
    return { kind: source.cause === 'unreadable' ? 'unreadable' : 'missing' }
  }
  const filePath = findSkillFilePath(skill, file)
  try {
    return filePath ? readFileContents(filePath) : { kind: 'missing' }
  } catch (error) {
    return { kind: isNotFoundError(error) ? 'missing' : 'unreadable' }
  }
}
