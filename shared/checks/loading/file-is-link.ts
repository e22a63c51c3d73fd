import type { AgentId } from '../../agents/agent.ts'
import { getLoadResult } from '../../agents/load-result.ts'
import type { ChangeStep } from '../../changes/change.ts'
import { createMessage } from '../../messages/message.ts'
import type { SkillRule } from '../rule.ts'
import { computeAgentImpact } from './agent-impact.ts'

export const fileIsLink: SkillRule = {
  id: 'file-is-link',
  severity: 'error',
  needs: 'file',
  description: 'SKILL.md is itself a link, which Codex does not follow. A linked folder is fine.',
  check({ skill, agents }) {
    const { source, path: directory } = skill
    if (source.kind !== 'file' || !source.isLink || skill.isStandaloneFile) return undefined
    const getAgentResult = (agent: AgentId) => getLoadResult(agent, skill)
    const impact = computeAgentImpact(
      agents,
      getAgentResult,
      (loadResult) => !loadResult.loads && loadResult.cause === 'linked-file',
    )
    const { fileName: file, bytes } = source
    const steps: ChangeStep[] = [
      { kind: 'delete-file', directory, file },
      { kind: 'write', directory, file, bytes, base: null },
    ]
    return { ...impact, choices: [{ label: createMessage('check.fix.copyLinked'), steps }] }
  },
}
