import { createMessage } from '../../messages/message.ts'
import { formatQuote } from '../excerpt.ts'
import type { SkillRule } from '../rule.ts'
import { getContentLoadResult, computeAgentImpact } from './agent-impact.ts'
import { getDecodingCandidates } from './decoding-candidates.ts'

const extractSample = (text: string) => formatQuote(text.slice(Math.max(0, text.search(/[^\0-\x7F]/) - 12)), 36)

export const encodingUnknown: SkillRule = {
  id: 'encoding-unknown',
  severity: 'error',
  needs: 'folder',
  description: 'The file is not UTF-8 and does not say what it is. Each plausible encoding is offered as a preview.',
  check({ skill, doc, agents }) {
    const decodings = getDecodingCandidates(skill)
    if (doc.encoding !== 'unknown' && decodings.length === 0) return undefined
    const from = doc.text.indexOf('\uFFFD')
    const choices = decodings.map(({ name, text }) => ({
      label: createMessage('check.fix.readAs', { encoding: createMessage(name), sample: extractSample(text) }),
      decodedText: text,
    }))
    // An agent that loads the file still corrupts its characters, in the instructions if not in the description.
    const impact = computeAgentImpact(
      agents,
      (agent) => getContentLoadResult(agent, skill),
      () => true,
    )
    const isDescriptionGarbled = doc.encoding === 'binary' || doc.description.includes('\uFFFD')
    const range = from < 0 ? undefined : { from, to: from + 1 }
    return { ...impact, message: isDescriptionGarbled ? undefined : 'check.encoding-unknown.body', range, choices }
  },
}
