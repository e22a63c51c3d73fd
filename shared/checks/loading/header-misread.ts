import { isDescriptionPreserved } from '../../agents/misread.ts'
import { computeLoadResultFromBytes, type LoadResult } from '../../agents/load-result.ts'
import { createMessage } from '../../messages/message.ts'
import type { SkillDocument } from '../../skill/document.ts'
import { isBlank, getLines } from '../../skill/lines.ts'
import { toYamlString } from '../../skill/quote.ts'
import { applyEdits, createReplacement, type TextEdit } from '../../skill/text-edit.ts'
import { getStringField, getFieldValueSpan } from '../fields.ts'
import type { SkillRule } from '../rule.ts'
import { TESTED_AGENT_IDS } from '../rule-context.ts'
import { computeAgentImpact, simulateRepairs } from './agent-impact.ts'

const isCoveredByOtherRule = ({ cause, field }: LoadResult & { loads: false }) =>
  /^name-|^description-too-long/.test(cause) || (cause === 'wrong-type' && field !== 'name' && field !== 'description')

/** A single double-quoted line is the form that every agent parses identically. */
function computeRequoteEdits(doc: SkillDocument, key: string): TextEdit[] {
  const span = getFieldValueSpan(doc, key)
  if (!span) return []
  const [rawValue, value] = [doc.text.slice(span.from, span.to), getStringField(doc, key)]
  // A comment or an anchor is not part of the value, and requoting would drop it.
  const hasCommentOrAnchor = rawValue.startsWith('&') || rawValue.split('#').length > value.split('#').length
  return hasCommentOrAnchor ? [] : [createReplacement(span, toYamlString(value))]
}

/** Returns rewrites that preserve every value. The first that satisfies all agents becomes the fix. */
function createCandidateRewrites(doc: SkillDocument): TextEdit[][] {
  const lines = getLines(doc.text, doc.frontMatterSpan?.from, doc.frontMatterSpan?.to)
  const keysWithDashes = Object.keys(doc.fields).filter((key) => getStringField(doc, key).includes('---'))
  return [
    lines.filter((line) => isBlank(line) && line.text !== '').map((line) => createReplacement(line, '')),
    ...[keysWithDashes, ['description'], ['name']].map((keys) => keys.flatMap((key) => computeRequoteEdits(doc, key))),
  ]
}

export const headerMisread: SkillRule = {
  id: 'header-misread',
  severity: 'error',
  needs: 'fields',
  description: 'An agent refuses or misreads valid front matter, as Claude Code does when a value holds `---`.',
  check(ruleContext) {
    const { skill, doc, agents } = ruleContext
    if (doc.problems.length > 0) return undefined
    const isAffected = (loadResult: LoadResult) =>
      loadResult.loads ? !isDescriptionPreserved(loadResult, doc.description) : !isCoveredByOtherRule(loadResult)
    const getAgentResult = simulateRepairs(ruleContext, [])
    const dashesOffset = doc.text.indexOf('---', doc.frontMatterSpan?.from)
    const hasDashes = dashesOffset >= 0 && dashesOffset < (doc.frontMatterSpan?.to ?? 0)
    if (!(hasDashes ? [...agents, ...TESTED_AGENT_IDS] : agents).some((agent) => isAffected(getAgentResult(agent)))) {
      return undefined
    }
    const satisfiesAllAgents = (candidateEdits: readonly TextEdit[]) => {
      const bytes = new TextEncoder().encode(applyEdits(doc.text, candidateEdits))
      return !TESTED_AGENT_IDS.concat(agents).some((id) =>
        isAffected(computeLoadResultFromBytes(id, bytes, skill.directoryName)),
      )
    }
    const edits = createCandidateRewrites(doc).find(satisfiesAllAgents)
    return {
      ...computeAgentImpact(agents, getAgentResult, isAffected),
      message: hasDashes ? 'check.header-misread.dashes' : undefined,
      range: hasDashes ? { from: dashesOffset, to: dashesOffset + 3 } : getFieldValueSpan(doc, 'description'),
      automaticFix: edits && { label: createMessage('check.fix.plainHeader'), edits },
    }
  },
}
