import { RECOMMENDED_MAX_BODY_LINES } from '../../skill/limits.ts'
import { getLineNumber } from '../../skill/lines.ts'
import { estimateSkillTokenCost } from '../../skill/token-cost.ts'
import type { SkillRule } from '../rule.ts'

const RECOMMENDED_MAX_TOKENS = 5_000

export const bodyTooLong: SkillRule = {
  id: 'body-too-long',
  severity: 'tip',
  needs: 'text',
  description: 'SKILL.md is over 500 lines or about 5,000 tokens, the sizes that the spec advises.',
  check({ skill, doc: { text } }) {
    const lineCount = getLineNumber(text, text.length - 1)
    const exceedsLineLimit = lineCount > RECOMMENDED_MAX_BODY_LINES
    // A token is at least three bytes, so a file under `3 * RECOMMENDED_MAX_TOKENS` bytes needs no token count.
    if (!exceedsLineLimit && skill.source.kind === 'file' && skill.source.bytes.length < 3 * RECOMMENDED_MAX_TOKENS)
      return undefined
    const tokenCount = estimateSkillTokenCost(skill).onUse
    return exceedsLineLimit || tokenCount > RECOMMENDED_MAX_TOKENS
      ? { values: { lines: lineCount, tokens: Math.round(tokenCount / 100) * 100 } }
      : undefined
  },
}
