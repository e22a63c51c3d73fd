import type { AgentId } from '../../agents/agent.ts'
import { getAgentTraits } from '../../agents/traits.ts'
import { createMessage, type MessageId } from '../../messages/message.ts'
import type { SkillDocument } from '../../skill/document.ts'
import { MAX_DESCRIPTION_CHARACTERS } from '../../skill/limits.ts'
import { hasTriggerPhrase, TRIGGER_FIELDS } from '../description/wording.ts'
import { findEntriesByKey, isManualOnly, computeSetFieldEdits } from '../fields.ts'
import { collapseWhitespace } from '../loading/agent-impact.ts'
import type { Fix, Report, SkillRule, RuleContext } from '../rule.ts'
import { getAgentKind } from '../../agent-id.ts'

/** Maps each field that controls when a skill is used to the message shown if an agent ignores it. */
const MESSAGE_BY_ROUTING_FIELD: Readonly<Record<string, MessageId>> = {
  ...Object.fromEntries(TRIGGER_FIELDS.map((key) => [key, 'check.field-ignored.when' as const])),
  when_not_to_use: 'check.field-ignored.whenNot',
  'disable-model-invocation': 'check.field-ignored.manual',
  priority: 'check.field-ignored.message',
  paths: 'check.field-ignored.message',
  globs: 'check.field-ignored.message',
}

/** A model selects a skill by a description of this many characters, even without the ignored trigger field. */
const MIN_SELECTABLE_LENGTH = 60

const INDEX_TITLE = /^# .{0,100}(?:\b(?:index|router|catalog(?:ue)?)|索引|目录)\s*$/im
const INDEX_DESCRIPTION = /^(?:an? )?(?:router|index|catalog(?:ue)?|directory) (?:for|of|to)\b[^.:]{0,80}\bskills\b/i

/** Whether the skill only points to other skills, so that starting it unasked has no side effect. */
const isSkillIndex = ({ skill, doc }: Pick<RuleContext, 'skill' | 'doc'>) =>
  skill.files.every((file) => file.endsWith('.md')) &&
  (INDEX_DESCRIPTION.test(doc.description) || (/\bskills$/.test(doc.name) && INDEX_TITLE.test(doc.body.slice(0, 300))))

const toFieldText = (value: unknown) =>
  collapseWhitespace(
    [value]
      .flat()
      .filter((item) => typeof item === 'string')
      .join('; '),
  )

function createCopyToDescriptionFixes(doc: SkillDocument, key: string): Fix[] {
  const fieldText = toFieldText(doc.fields[key])
  const isChinese = /\p{Script=Han}/u.test(doc.description)
  const [triggerPrefix, exclusionPrefix] = isChinese
    ? ['适用场景：', '不适用：']
    : [' When to use: ', ' When not to use: ']
  const description = doc.description + (key === 'when_not_to_use' ? exclusionPrefix : triggerPrefix) + fieldText
  if (!fieldText || description.length > MAX_DESCRIPTION_CHARACTERS) return []
  return [
    {
      label: createMessage('check.fix.copyToDescription'),
      edits: computeSetFieldEdits(doc, 'description', description),
    },
  ]
}

function reportIgnoredField(key: string, { skill, doc, agents: targetAgents }: RuleContext): Report[] {
  const messageId = Object.hasOwn(MESSAGE_BY_ROUTING_FIELD, key) ? MESSAGE_BY_ROUTING_FIELD[key] : undefined
  if (!messageId || !doc.fields[key]) return []
  const isManual = key === 'disable-model-invocation'
  // Codex has an equivalent setting in `agents/openai.yaml`.
  const hasEquivalentSetting = (agent: AgentId) =>
    isManual && getAgentKind(agent) === 'codex' && skill.files.includes('agents/openai.yaml')
  const agents = targetAgents.filter(
    (agent) => !getAgentTraits(agent).fields.includes(key) && !hasEquivalentSetting(agent),
  )
  const isTrigger = TRIGGER_FIELDS.includes(key)
  const isTextField = isTrigger || key === 'when_not_to_use'
  const isInDescription = isTextField && doc.description.includes(toFieldText(doc.fields[key]) || '\0')
  if (agents.length === 0 || isInDescription || (isManual && !isManualOnly(doc))) return []
  const needsAttention = isManual ? !isSkillIndex({ skill, doc }) : doc.description.length < MIN_SELECTABLE_LENGTH
  const affectsTriggering = isManual || (isTrigger && !hasTriggerPhrase(doc.description))
  return [
    {
      agents,
      severity: affectsTriggering ? 'warning' : 'tip',
      impact: needsAttention ? undefined : 'none',
      cause: key,
      message: messageId,
      advice: isManual ? 'check.field-ignored.manualAdvice' : undefined,
      values: { field: key },
      about: key,
      range: findEntriesByKey(doc, key)[0]?.keyLine,
      choices: isTextField && doc.description ? createCopyToDescriptionFixes(doc, key) : [],
    },
  ]
}

export const fieldIgnored: SkillRule = {
  id: 'field-ignored',
  severity: 'warning',
  impact: 'selection',
  needs: 'fields',
  description:
    'An agent ignores a field that steers when the skill is used. A warning for `disable-model-invocation`, and for `when_to_use` or `triggers` when the description does not say when.',
  check: (ruleContext) => Object.keys(ruleContext.doc.fields).flatMap((key) => reportIgnoredField(key, ruleContext)),
}
