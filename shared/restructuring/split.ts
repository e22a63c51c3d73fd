import { isChineseText } from '../composition/precedence.ts'
import { UserFacingError } from '../messages/message.ts'
import { RECOMMENDED_MAX_BODY_LINES } from '../skill/limits.ts'
import { detectLineEnding } from '../skill/lines.ts'
import { SKILL_FILE_NAME } from '../skill/skill.ts'
import { applyEdits, createReplacement, type Span } from '../skill/text-edit.ts'
import { estimateTokens } from '../skill/tokens.ts'
import { containsOffset, parseMarkdown, terminateBlock, type Section } from './markdown.ts'
import type { SectionTarget, SplitPlan } from './split-plan.ts'

/** Below the limits of `body-too-long`, to leave room for the front matter and the pointers. */
const TARGET_LINES = RECOMMENDED_MAX_BODY_LINES * 0.9
const TARGET_TOKENS = 4500
const MIN_MOVED_TOKENS = 150
const LOOKUP_TITLE = /example|reference|appendix|troubleshoot|template|glossary|faq|示例|参考|附录|模板|术语|常见问题/i
const ESSENTIAL_TITLE = /rule|safety|security|important|critical|never|must|when to|规则|安全|重要|必须|禁止|何时/i
/** An agent expands these only in SKILL.md. */
const SUBSTITUTION_PATTERN = /\$ARGUMENTS\b|\$\{?CLAUDE_\w+|\{baseDir\}|(?:^|\s)!`/
const NON_RELATIVE_URL = /^(?:[/~#$?{]|www\.|[\w+.-]+:)/

export const hasSubstitution = (text: string) => SUBSTITUTION_PATTERN.test(text)
export const countLines = (text: string) => text.trimEnd().split('\n').length

/** Groups each main section with the nested ones that follow it. */
export function groupSections(sections: readonly Section[]): (Span & { sections: Section[] })[] {
  const groups: { from: number; to: number; sections: Section[] }[] = []
  for (const section of sections) {
    const group = section.isNested ? groups.at(-1) : undefined
    if (group) Object.assign(group, { to: section.to }).sections.push(section)
    else groups.push({ from: section.from, to: section.to, sections: [section] })
  }
  return groups
}

/** Moves look-up material and then the longest sections to references, until `body` has the recommended size. */
export function suggestTargets(body: string, sections: readonly Section[]): SectionTarget[] {
  const candidates = groupSections(sections)
    .slice(1)
    .map((group) => {
      const [text, title] = [body.slice(group.from, group.to), group.sections[0]?.heading?.title ?? '']
      return { ...group, text, title, tokens: estimateTokens(text).expected, isLookup: LOOKUP_TITLE.test(title) }
    })
    .filter(
      ({ text, title, tokens }) => tokens >= MIN_MOVED_TOKENS && !ESSENTIAL_TITLE.test(title) && !hasSubstitution(text),
    )
    .sort((a, b) => Number(b.isLookup) - Number(a.isLookup) || b.tokens - a.tokens)
  let [lineCount, tokenCount] = [countLines(body), estimateTokens(body).expected]
  const movedSections = new Set<Section>()
  for (const candidate of candidates) {
    if (lineCount <= TARGET_LINES && tokenCount <= TARGET_TOKENS) break
    for (const section of candidate.sections) movedSections.add(section)
    lineCount -= countLines(candidate.text) - 3
    tokenCount -= candidate.tokens
  }
  return sections.map((section, index) => (index === 0 ? 'shared' : movedSections.has(section) ? 'reference' : 'keep'))
}

/** A span of the original, or text that the split adds. */
type Part = Span | string

interface Output {
  /** The directory name of the skill. */
  readonly directory: string
  readonly file: string
  readonly parts: Part[]
}

export interface SplitOptions {
  readonly directoryName: string
  /** The relative directories of skills inside this one. They are not copied, so a new skill links back to them. */
  readonly innerSkills?: readonly string[]
  /** Returns an unused path of the form `references/NAME.md`. */
  createReferencePath(title: string): string
}

function formatPointer({ directory, file }: Output, isChinese: boolean): string {
  if (file === SKILL_FILE_NAME)
    return isChinese ? `这部分请使用 \`${directory}\` 技能。` : `For this part, use the \`${directory}\` skill.`
  return isChinese ? `需要这部分时，先阅读 [${file}](${file})。` : `When you need this part, read [${file}](${file}).`
}

const isSpan = (part: Part) => typeof part !== 'string'
const includesOffset = ({ parts }: Output, offset: number) =>
  parts.some((part) => isSpan(part) && containsOffset(part, offset))

/** Distributes the sections of `body` as `plan` says. Only link destinations change, so that they still resolve. */
export function splitInstructions(body: string, plan: SplitPlan, { directoryName, ...options }: SplitOptions) {
  const { sections, headings, destinations, definitions, references } = parseMarkdown(body)
  const [lineEnding, isChinese] = [detectLineEnding(body), isChineseText(body)]
  const original: Output = { directory: directoryName, file: SKILL_FILE_NAME, parts: [] }
  const newSkills = plan.skills.map(({ name }): Output => ({ directory: name, file: SKILL_FILE_NAME, parts: [] }))
  const referenceFiles: Output[] = []
  let run: { target: SectionTarget; output: Output; depth: number } | undefined

  for (const [index, section] of sections.entries()) {
    const { heading } = section
    const target = plan.targets[index] ?? 'keep'
    if (target === 'keep' || target === 'shared' || !heading) {
      run = undefined
      original.parts.push(section)
      // The original's title would misname a new skill.
      const title = heading ? undefined : headings.find(({ from }) => containsOffset(section, from))
      const sharedSpan = title && !body.slice(0, title.from).trim() ? { from: title.to, to: section.to } : section
      if (target === 'shared') for (const { parts } of newSkills) parts.push(sharedSpan)
      continue
    }
    if (run?.target !== target || heading.depth <= run.depth) {
      const output =
        target === 'reference'
          ? { directory: directoryName, file: options.createReferencePath(heading.title), parts: [] }
          : newSkills[target]
      if (!output) throw new UserFacingError('error.badRequest')
      if (target === 'reference') referenceFiles.push(output)
      original.parts.push(heading, formatPointer(output, isChinese))
      run = { target, output, depth: heading.depth }
    }
    run.output.parts.push(section)
  }

  const headingsByFragment = new Map<string, Span>(
    headings.flatMap((heading) =>
      [heading.slug, encodeURI(heading.slug)].map((slug) => [`#${slug}`, heading] as const),
    ),
  )
  function rebaseUrl(url: string, output: Output): string {
    const toRoot = output.file === SKILL_FILE_NAME ? '' : '../'
    const offset = headingsByFragment.get(url)?.from
    const isInInnerSkill = options.innerSkills?.some((directory) =>
      url.replace(/^\.\//, '').startsWith(`${directory}/`),
    )
    if (isInInnerSkill && newSkills.includes(output)) return `../${encodeURI(directoryName)}/${url}`
    if (offset === undefined) return NON_RELATIVE_URL.test(url) ? url : toRoot + url
    const owner = [output, ...referenceFiles, original, ...newSkills].find((entry) => includesOffset(entry, offset))
    if (!owner || owner === output) return url
    const toSkill = owner.directory === output.directory ? '' : `../${encodeURI(owner.directory)}/`
    return toRoot + toSkill + owner.file + url
  }

  function renderOutput(output: Output): string {
    const usedIdentifiers = new Set(
      references.filter(({ from }) => includesOffset(output, from)).map(({ identifier }) => identifier),
    )
    const missingDefinitions = definitions.filter(
      ({ identifier, from }) => usedIdentifiers.has(identifier) && !includesOffset(output, from),
    )
    const edits = destinations.map((destination) => createReplacement(destination, rebaseUrl(destination.url, output)))
    let text = ''
    let previousEnd: number | undefined
    for (const part of [...output.parts, ...missingDefinitions]) {
      if (!isSpan(part) || part.from !== previousEnd) text = terminateBlock(text, lineEnding)
      text += isSpan(part)
        ? applyEdits(
            body,
            edits.filter(({ from }) => containsOffset(part, from)),
            part,
          )
        : part + lineEnding
      previousEnd = isSpan(part) ? part.to : undefined
    }
    return text
  }

  return {
    body: renderOutput(original),
    references: new Map(referenceFiles.map((output) => [output.file, renderOutput(output)])),
    skillBodies: newSkills.map((output) => renderOutput(output).replace(/^(?:\r?\n)*/, lineEnding)),
  }
}
