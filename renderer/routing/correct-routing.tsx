import { useState } from 'react'
import type { AgentId } from '../../shared/agents/agent.ts'
import type { PredictedSelection, SkillMatch, RequestEstimate } from '../../shared/ipc/routing.ts'
import type { Message } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { SearchField } from '../components/fields.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary, useSkill } from '../library.ts'
import { SkillPicker } from '../overlaps/map-list.tsx'
import { resolveOverlap } from '../overlaps/resolve-overlap.ts'
import { matchesSearchTerms } from '../overlaps/search.ts'
import { navigateTo, openSkill } from '../navigation.ts'
import { useT } from '../translate.ts'

interface ExpectedSkillDialogProps {
  request: string
  matches: readonly SkillMatch[]
  misroutedSkillId?: SkillId
  onSelect(winner: SkillId | null): void
}

function ExpectedSkillDialog({ request, matches, misroutedSkillId, onSelect }: ExpectedSkillDialogProps) {
  const t = useT()
  const skills = useLibrary((view) => view.skills)
  const [search, setSearch] = useState('')
  const matchedSkills = matches.flatMap(({ skillId = '' }) => skills.get(skillId) ?? [])
  const candidateSkills = [
    ...new Set([...matchedSkills, ...[...skills.values()].sort((a, b) => a.name.localeCompare(b.name))]),
  ].filter((skill) => skill.id !== misroutedSkillId && skill.hasFile && matchesSearchTerms(skill, search))
  const footer = misroutedSkillId && <Button onPress={() => onSelect(null)}>{t('try.noSkillShould')}</Button>
  return (
    <Dialog size="medium" title={t('settle.question')} footer={footer}>
      <p className="muted truncate">{t('try.quoted', { request })}</p>
      <div className="row">
        <SearchField label={t('skills.search')} value={search} onChange={setSearch} />
      </div>
      <SkillPicker label={t('settle.question')} skills={candidateSkills} onSelect={({ id }) => onSelect(id)} />
    </Dialog>
  )
}

interface SkillNotListedDialogProps {
  skillId: SkillId
  agentId?: AgentId
  reason: Message
  onClose(): void
}

function SkillNotListedDialog({ skillId, agentId, reason, onClose }: SkillNotListedDialogProps) {
  const t = useT()
  const name = useSkill(skillId)?.name ?? ''
  const isListed = reason.id === 'try.why.name-only' || reason.id === 'try.why.shortened'
  function handlePress() {
    onClose()
    if (isListed) navigateTo({ screen: 'agents', agentId })
    else openSkill(skillId)
  }
  const footer = (
    <Button variant="primary" autoFocus onPress={handlePress}>
      {t(isListed ? 'finding.seeAgent' : 'try.openSkill')}
    </Button>
  )
  return (
    <Dialog title={t(isListed ? 'diagnosis.notDescribed' : 'try.notOffered', { name })} footer={footer}>
      <p>{t(reason)}</p>
      <p className="muted">{t('try.notOfferedHint')}</p>
    </Dialog>
  )
}

/**
 * Prompts for the skill that should have handled `request`, then opens the resolution dialog with the suggested change.
 */
export async function correctRouting(
  { request, matches }: RequestEstimate,
  row: PredictedSelection,
  misroutedSkillId?: SkillId,
): Promise<void> {
  const winner = await showDialog<SkillId | null>((close) => (
    <ExpectedSkillDialog request={request} matches={matches} misroutedSkillId={misroutedSkillId} onSelect={close} />
  ))
  if (winner === undefined) return
  const reason = winner && (await invokeRequest('getOmissionReason', { skillId: winner, agents: [...row.agents] }))
  if (winner && reason)
    return showDialog((close) => (
      <SkillNotListedDialog skillId={winner} agentId={row.agents[0]} reason={reason} onClose={close} />
    ))
  const losers = misroutedSkillId ? [misroutedSkillId] : []
  await resolveOverlap(winner ? [winner, ...losers] : losers, { request, winner, losers })
}
