/** The elements that agents insert into a user message, beside the user's own text. */
const INJECTED_START_TAG =
  /<(system-reminder|ide_[a-z_]{1,30}|(?:local-)?command-[a-z]{1,20}|bash-[a-z]{1,20}|task-notification|user-prompt-submit-hook|environment_context|user_instructions)>/g
/** Agents' tag names have a hyphen or an underscore, unlike the HTML that a user may paste. */
const LEADING_START_TAG = /^<(skill|[a-z]{1,30}(?:[_-][a-z]{1,30}){1,5})[\s>]/
const INJECTED_PREFIX = /^(?:# AGENTS\.md instructions|\[Request interrupted by user|<\/?image[ >])/
/** Codex's editor extension puts the open files before this heading. */
const REQUEST_HEADING = /^## My request for Codex:$/m

function removeInjectedElements(text: string): string {
  let result = ''
  let offset = 0
  for (const { 1: tagName, index } of text.matchAll(INJECTED_START_TAG)) {
    if (index < offset) continue
    const endTag = `</${tagName}>`
    const endIndex = text.indexOf(endTag, index)
    // An unclosed tag is part of the user's text.
    if (endIndex < 0) break
    result += text.slice(offset, index)
    offset = endIndex + endTag.length
  }
  return result + text.slice(offset)
}

function extractBlockText(block: string): string {
  const text = removeInjectedElements(block).trim()
  const tagName = LEADING_START_TAG.exec(text)?.[1]
  if (INJECTED_PREFIX.test(text) || (tagName && text.endsWith(`</${tagName}>`))) return ''
  return text.split(REQUEST_HEADING).at(-1)?.trim() ?? ''
}

/** Returns the text that the user wrote in the `blocks` of one message. Empty if the agent wrote all of it. */
export const extractUserText = (blocks: readonly string[]) => blocks.map(extractBlockText).filter(Boolean).join('\n\n')
