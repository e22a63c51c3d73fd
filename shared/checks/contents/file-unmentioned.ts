import type { SkillDocument } from '../../skill/document.ts'
import { filterUpToListLimit, formatTruncatedList } from '../excerpt.ts'
import type { SkillRule } from '../rule.ts'
import { getBaseName, getSupportingFiles, getSkillTexts, type SkillText } from '../texts.ts'
import { getFileLinks } from './links.ts'

/** Files intended for people or tooling rather than for an agent. */
const AUXILIARY_FILE =
  /(?:^|\/)(?:\.|_|(?:readme|licen[sc]e|notice|changelog|history|contributing|third.party|agents\.md|claude\.md|requirements|package|pyproject|tsconfig|manifest|metadata|thumbs\.db|desktop\.ini)[^/]*$|test_[^/]*$|(?:agents|evals?|evaluations|tests?|expected_outputs)\/)|(?:icon|logo|small|large)[^/]*\.(?:png|svg)$|\.(?:lock|pyc)$/i
const MAX_FILES = 300

/** macOS may store a file name in decomposed form (NFD), while the text that references it is composed (NFC). */
const getUnicodeVariants = (name: string) => (name === name.normalize() ? [name] : [name, name.normalize()])

function mentionsDirectory(text: string, directory: string): boolean {
  for (let index = text.indexOf(directory); index >= 0; index = text.indexOf(directory, index + 1)) {
    if (!/[\w\u00C0-\u1FFF\u3040-\uD7FF]/.test(text.charAt(index + directory.length))) return true
  }
  return false
}

/**
 * Returns a predicate that is true if `doc` mentions a file's name (with or without its extension) or one of its parent
 * directories on its own.
 */
function createMentionPredicate(doc: SkillDocument): (file: string) => boolean {
  const { text } = doc
  const linkedPaths = new Set(getFileLinks(doc).map(({ from, to }) => text.slice(from, to)))
  const mentionCache = new Map<string, boolean>()
  function isDirectoryMentioned(directory: string): boolean {
    const hasMention = mentionCache.get(directory) ?? mentionsDirectory(text, `${directory}/`)
    mentionCache.set(directory, hasMention)
    return hasMention
  }
  return (file) => {
    if (linkedPaths.has(file) || file.split('/').slice(0, -1).some(isDirectoryMentioned)) return true
    const name = getBaseName(file)
    const stem = name.replace(/\.\w+$/, '')
    // Files under `examples/` need no individual mention if that directory is mentioned.
    return text.includes(stem.length > 3 ? stem : name) || (/^examples?\//.test(file) && /\bexamples?\//.test(text))
  }
}

export const fileUnmentioned: SkillRule = {
  id: 'file-unmentioned',
  severity: 'tip',
  needs: 'text',
  description: 'Neither SKILL.md nor another file of the skill mentions a file, so an agent has no reason to open it.',
  check(ruleContext) {
    const files = getSupportingFiles(ruleContext.skill).slice(0, MAX_FILES)
    if (files.length === 0) return undefined
    const isMentioned = createMentionPredicate(ruleContext.doc)
    let otherTexts: SkillText[] | undefined
    const unmentionedFiles = filterUpToListLimit(files, (file) => {
      if (AUXILIARY_FILE.test(file) || getUnicodeVariants(file).some(isMentioned)) return false
      const nameVariants = getUnicodeVariants(getBaseName(file).replace(/\.(?:py|[cm]?[jt]s)$/, ''))
      otherTexts ??= getSkillTexts(ruleContext).filter(
        (source) => source.kind !== 'instructions' && !AUXILIARY_FILE.test(source.file),
      )
      return !otherTexts.some(
        (source) => source.file !== file && nameVariants.some((variant) => source.text.includes(variant)),
      )
    })
    return unmentionedFiles.length > 0 ? { values: { files: formatTruncatedList(unmentionedFiles) } } : undefined
  },
}
