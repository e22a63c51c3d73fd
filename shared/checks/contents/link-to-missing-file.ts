import { createMessage } from '../../messages/message.ts'
import { createReplacement } from '../../skill/text-edit.ts'
import { computeFingerprint } from '../snippet-rule.ts'
import { formatTruncatedList } from '../excerpt.ts'
import type { SkillRule, RuleContext } from '../rule.ts'
import { getBaseName, getSupportingFiles } from '../texts.ts'
import {
  isInCodeBlock,
  isInCrossReferenceSection,
  isLinkOutsideCode,
  getLinePrefix,
  getFileLinks,
  SKILL_DIRECTORY_PREFIX,
  type Link,
} from './links.ts'

const SAMPLE_OR_OUTPUT =
  /\b(?:e\.g\.|examples?|such as|like|if|optional|creates?|writes?|generates?|saves?|outputs?|adds?|put|place|move|CI|project|repo|repository|their|other|skill's|skill’s)\b|例如|示例|比如|如果|创建|生成|写入|保存|输出|项目/i
const PURPOSE_CLAUSE =
  /^[\s*\d.-]{0,8}(?:To|If|When|For(?! example)|如果|如需)(?![^,，]{0,120}(?:project|\brepo(?:sitory)?\b|exist|项目))[^,，]{1,120}[,，]/
const PROJECT_SCRIPT = /^scripts\/.*(?:lint|test|ci\b|release|pre-|bootstrap)/
const READ_OR_RUN_PREFIX =
  /(?:\b(?:see|read|load|open|consult|follow|run|use|python3?|bash|sh|node|(?:is|are|(?:see|read|follow|use) the \w{1,20}) (?:in|at))|见|读取|阅读|参考|运行|执行|使用)[:：]?[ *]{0,3}`?(?:\.\/)?$/i

/** A bare path may belong to the user's project, so it counts only if the agent is instructed to read or run it. */
function isRequiredLink({ skill, doc }: RuleContext, link: Link): boolean {
  if (link.isMarkdownLink) return isLinkOutsideCode(doc, link)
  const linePrefix = getLinePrefix(doc.text, link.from)
  const lineSuffix = doc.text.slice(link.to, link.to + 200).split('\n', 1)[0] ?? ''
  if (SKILL_DIRECTORY_PREFIX.test(linePrefix)) return true
  // In "To create the report, run …", the leading clause states a purpose and does not describe the file, so it is
  // stripped.
  const instruction = READ_OR_RUN_PREFIX.test(linePrefix) ? linePrefix.replace(PURPOSE_CLAUSE, '') : linePrefix
  if (SAMPLE_OR_OUTPUT.test(instruction) || /^[^.]{0,40}\b(?:if|skill)\b|^`?\]\(/.test(lineSuffix)) return false
  const directory = link.path.slice(0, link.path.indexOf('/') + 1)
  const isInBlock = isInCodeBlock(doc, link.from)
  const hasDirectory = skill.files.some((file) => file.startsWith(directory))
  if (!hasDirectory && PROJECT_SCRIPT.test(link.path)) return false
  if (READ_OR_RUN_PREFIX.test(linePrefix)) return hasDirectory || !isInBlock || directory === 'scripts/'
  return (
    !isInBlock && (directory === 'references/' || hasDirectory) && /^\s*(?:[-*|]|\d+\.) [*`]{1,3}$/.test(linePrefix)
  )
}

const FURTHER_READING =
  /\bfor (?:\w+ ){0,2}(?:more|further|details?|examples?|background|information)\b|\b(?:see also|optional(?:ly)?|learn more)\b|详见|更多|可选|另见/i
const REPOSITORY_CONTEXT = /\b(?:repo|repository|CI|pre-commit|(?:project|workspace) root)\b|仓库|项目根目录/
const GENERIC_SCRIPT = /^scripts\/(?:tool|script)\.\w+$/
const CONTEXT_LENGTH = 400

/** Whether a step fails without the file: it is not in a comment, further reading, or a script of another repository. */
function isBlockingLink({ skill, doc }: RuleContext, { path, from, to, isMarkdownLink }: Link): boolean {
  const linePrefix = getLinePrefix(doc.text, from)
  if (SKILL_DIRECTORY_PREFIX.test(linePrefix)) return true
  const precedingText = doc.text.slice(Math.max(0, from - CONTEXT_LENGTH), from)
  if (precedingText.lastIndexOf('<!--') > precedingText.lastIndexOf('-->')) return false
  const sectionText = precedingText.split(/\n#{2,6} /).at(-1) ?? ''
  if (!isMarkdownLink && path.startsWith('scripts/'))
    return !REPOSITORY_CONTEXT.test(sectionText) && !GENERIC_SCRIPT.test(path)
  const line = linePrefix + doc.text.slice(to, to + CONTEXT_LENGTH).split('\n', 1)[0]
  // A skill with no supporting file was probably copied without them, so every missing file counts.
  return getSupportingFiles(skill).length === 0 || !FURTHER_READING.test(line)
}

export const linkToMissingFile: SkillRule = {
  id: 'link-to-missing-file',
  severity: 'warning',
  impact: 'execution',
  needs: 'text',
  description:
    'The instructions link to a file of the skill, or say to read or run one, that is not there. A tip under a heading such as "Related".',
  check(ruleContext) {
    const { skill, doc, context } = ruleContext
    const candidates = getFileLinks(doc).filter(({ path }) => !path.startsWith('../') && !skill.files.includes(path))
    const brokenLinks = candidates.filter(
      (link) => isRequiredLink(ruleContext, link) && !context.files.exists(skill, link.path),
    )
    const [firstLink] = brokenLinks
    if (!firstLink) return undefined
    const edits = brokenLinks.flatMap((link) => {
      const name = getBaseName(link.path).toLowerCase()
      const [movedFile, secondMatch] = getSupportingFiles(skill).filter(
        (file) => getBaseName(file).toLowerCase() === name,
      )
      return movedFile && !secondMatch
        ? [createReplacement(link, link.isMarkdownLink ? movedFile.replaceAll(' ', '%20') : movedFile)]
        : []
    })
    const paths = [...new Set(brokenLinks.map(({ path }) => path))]
    const requiredLinks = brokenLinks.filter(({ from }) => !isInCrossReferenceSection(doc, from))
    const blockingLink = requiredLinks.find((link) => isBlockingLink(ruleContext, link))
    const requiredLink = blockingLink ?? requiredLinks[0]
    return {
      severity: requiredLink ? undefined : 'tip',
      // With `edits`, the file is in the skill under another path, so the link is certainly a mistake.
      impact: blockingLink || edits.length > 0 ? undefined : 'none',
      cause: (requiredLink ?? firstLink).path,
      values: { files: formatTruncatedList(paths) },
      about: computeFingerprint(paths),
      range: requiredLink ?? firstLink,
      choices: [{ label: createMessage('check.fix.repoint'), edits }],
    }
  },
}
