import { decodeUtf8Cached } from './decode.ts'
import type { Skill } from './skill.ts'

export const MAX_LINK_TEXT_BYTES = 1_024

/**
 * Without `core.symlinks`, Git writes a symlink as a file that holds its target. Returns that target with forward
 * slashes, or undefined if `text` is not a single path.
 */
export function parseLinkText(text: string): string | undefined {
  if (text.length > MAX_LINK_TEXT_BYTES) return undefined
  const target = text.trim().replaceAll('\\', '/')
  // Only an explicitly relative path may hold spaces, which distinguishes it from a sentence.
  return /^(?:\.{1,2}\/[^\p{Cc}<>"|*?]+|(?:[a-z]:\/)?[^\s\p{Cc}<>"|*?:#@]+)$/iu.test(target) ? target : undefined
}

/** Returns the link target if `skill` itself, or its SKILL.md, is a symlink that was checked out as text. */
export function findLinkTextTarget({ source }: Skill): string | undefined {
  if (source.kind === 'unusable') return source.cause === 'link-as-text' ? source.detail : undefined
  const target = source.bytes.length <= MAX_LINK_TEXT_BYTES ? parseLinkText(decodeUtf8Cached(source.bytes)) : undefined
  return target && /\.md$/i.test(target) ? target : undefined
}
