import { ChevronDown, FlaskConical, Pencil } from 'lucide-react'
import { Input, TextField } from 'react-aria-components'
import type { AgentId } from '../../../shared/agents/agent.ts'
import type { OverlapGroupMember } from '../../../shared/ipc/overlaps.ts'
import { MAX_REQUEST_LENGTH } from '../../../shared/ipc/routing.ts'
import { createMessage } from '../../../shared/messages/message.ts'
import { isResolvableByRewording } from '../../../shared/overlaps/overlap-groups.ts'
import type { OverlapPair } from '../../../shared/overlaps/pair.ts'
import { formatSkillLabel } from '../../../shared/skill/label.ts'
import { makeSkillEditable, showStepsIfAppControlled } from '../../chat-apps/actions.ts'
import { Button } from '../../components/button.tsx'
import { Dialog } from '../../components/dialog.tsx'
import { ActionMenu } from '../../components/menu.tsx'
import { Badge, ToneIcon } from '../../components/status.tsx'
import { showToast } from '../../components/toast.tsx'
import { invokeRequest } from '../../ipc-client.ts'
import { openRenameSkillDialog } from '../../editor/skill-actions.tsx'
import { showSkillComparison } from '../../history/compare-skills.tsx'
import { useLibrary } from '../../library.ts'
import { openMergeDialog } from '../../restructuring/actions.tsx'
import { useT } from '../../translate.ts'
import { useEvidenceFormatter } from '../overlap-cards.tsx'
import { useAgentNameLookup } from '../overlaps.ts'
import { resolveOverlap } from '../resolve-overlap.ts'
import { SkillColumn, SkillColumns, HighlightedDescription } from './columns.tsx'
import { SkillDifferences } from './differences.tsx'
import type { StepProps } from './steps.ts'

interface ChooseStepProps extends StepProps {
  /** The most severe pair among `sides`. Undefined if none of them was flagged. */
  pair?: OverlapPair
  agents: readonly AgentId[]
  request: string
  onRequestChange(request: string): void
}

/** Shows the descriptions side by side and prompts for the resolution, such as which skill should handle `request`. */
export function ChooseStep({
  sides,
  pair,
  agents,
  request,
  onRequestChange,
  onStepChange,
  onAnswer,
  onClose,
}: ChooseStepProps) {
  const t = useT()
  const formatEvidence = useEvidenceFormatter()
  const getAgentNames = useAgentNameLookup()
  const skills = useLibrary((view) => view.skills)
  const skillIds = sides.map(({ skillId }) => skillId)
  const getCompetitorIds = (side: OverlapGroupMember) => skillIds.filter((id) => id !== side.skillId)
  const kind = pair?.kind ?? 'same-job'
  const isWordingOverlap = isResolvableByRewording({ kind })
  const canKeepOne = kind === 'copies' || kind === 'same-name'
  const canRename = kind === 'same-name' || kind === 'confusable-names'
  const [firstSkillId = '', secondSkillId = ''] = skillIds

  const isEditable = (skillId: string) => !skills.get(skillId)?.readOnly
  const canKeep = (side: OverlapGroupMember) => getCompetitorIds(side).every(isEditable)
  // Claude Code has no switch for one skill of a plugin.
  const sidesToDisable = sides.filter(
    ({ skillId }) => !(skills.get(skillId)?.origin === 'plugin' && agents.join() === 'claude-code'),
  )

  async function startRewording(side: OverlapGroupMember) {
    const decision = { request: request.trim(), winner: side.skillId, losers: getCompetitorIds(side) }
    onStepChange({
      kind: 'reword',
      decision,
      suggestedRewordings: await invokeRequest('suggestRewordings', { decision }),
    })
  }
  async function makeEditable({ skillId }: OverlapGroupMember) {
    const editableId = await makeSkillEditable(skillId)
    if (!editableId) return
    onClose()
    await resolveOverlap(skillIds.map((id) => (id === skillId ? editableId : id)))
  }
  async function previewDisable(side: OverlapGroupMember) {
    if (await showStepsIfAppControlled([side.skillId], false, agents)) return
    const removal = await invokeRequest('previewSkillDisable', {
      skillId: side.skillId,
      competitorIds: getCompetitorIds(side),
    })
    onStepChange({ kind: 'remove', action: 'off', side, removal })
  }
  async function previewKeepOne(side: OverlapGroupMember) {
    const removal = await invokeRequest('previewDuplicateRemoval', {
      keep: side.skillId,
      remove: side.skillId === firstSkillId ? secondSkillId : firstSkillId,
    })
    onStepChange({ kind: 'remove', action: 'keep', side, removal })
  }
  async function acceptOverlap() {
    await invokeRequest('setOverlapAccepted', { skillIds, isAccepted: true })
    onAnswer()
    const undoAccept = () => invokeRequest('setOverlapAccepted', { skillIds, isAccepted: false })
    showToast(createMessage('settle.accepted'), { action: { label: createMessage('common.undo'), run: undoAccept } })
  }
  function startMerge() {
    onClose()
    return openMergeDialog(firstSkillId, secondSkillId)
  }
  function startRename({ skillId }: OverlapGroupMember) {
    onClose()
    return openRenameSkillDialog(skillId)
  }

  const footer = (
    <div className="resolution-question">
      <div className="row wrap">
        <h3>{t(isWordingOverlap ? 'settle.question' : `settle.question.${canKeepOne ? 'keep' : 'rename'}`)}</h3>
        {isWordingOverlap &&
          sides.map((side) => (
            <Button
              key={side.skillId}
              variant="primary"
              isDisabled={!request.trim() || !skillIds.some(isEditable)}
              onPress={() => startRewording(side)}
            >
              <span className="truncate">{formatSkillLabel(skills.get(side.skillId) ?? side)}</span>
            </Button>
          ))}
        {isWordingOverlap && !skillIds.some(isEditable) && <p className="small muted">{t('chat.allReadOnly')}</p>}
      </div>
      <div className="row">
        {canKeepOne && (
          <Button variant="quiet" onPress={() => showSkillComparison(firstSkillId, secondSkillId)}>
            {t('settle.compare')}
          </Button>
        )}
        {new Set(sides.map(({ name }) => name)).size === sides.length && sidesToDisable.length > 0 && (
          <ActionMenu
            label={t('settle.turnOff')}
            actions={sidesToDisable.map((side) => ({
              label: t('settle.off.title', { name: side.name }),
              run: () => previewDisable(side),
            }))}
          >
            <Button variant="quiet">
              {t('settle.turnOff')}
              <ChevronDown aria-hidden />
            </Button>
          </ActionMenu>
        )}
        {isWordingOverlap && sides.length === 2 && sides.some(canKeep) && (
          <ActionMenu
            label={t('resolve.keepOne')}
            actions={sides.filter(canKeep).map((side) => ({
              label: t('settle.keep.title', { name: side.name }),
              run: () => previewKeepOne(side),
            }))}
          >
            <Button variant="quiet">
              {t('resolve.keepOne')}
              <ChevronDown aria-hidden />
            </Button>
          </ActionMenu>
        )}
        {sides.length === 2 && skillIds.every((id) => !skills.get(id)?.readOnly) && (
          <Button variant="quiet" onPress={startMerge}>
            {t('merge.offer')}
          </Button>
        )}
        {pair && (
          <Button variant="quiet" onPress={acceptOverlap}>
            {t(canKeepOne ? 'settle.eitherIsFine' : 'resolve.differentJobs')}
          </Button>
        )}
      </div>
    </div>
  )

  return (
    <Dialog size="wide" title={t(`settle.heading.${kind}`)} footer={footer}>
      {isWordingOverlap && <SkillDifferences sides={sides} />}
      <div>
        {isWordingOverlap && (
          <TextField
            className="resolution-request"
            aria-label={t('settle.request')}
            value={request}
            onChange={onRequestChange}
            maxLength={MAX_REQUEST_LENGTH}
          >
            <Input placeholder={t('settle.requestPlaceholder')} />
            <Pencil aria-hidden />
          </TextField>
        )}
        <SkillColumns
          connectorStyles={isWordingOverlap ? sides.map(() => (pair?.confirmed ? 'solid' : 'dashed')) : undefined}
        >
          {sides.map((side) => (
            <SkillColumn
              key={side.skillId}
              side={side}
              badge={pair?.broad === side.skillId && <Badge>{t('settle.broad')}</Badge>}
            >
              <HighlightedDescription side={kind === 'copies' ? { ...side, ranges: [] } : side} />
              {skills.get(side.skillId)?.isAccountCopy && (
                <div>
                  <Button onPress={() => makeEditable(side)}>{t('chat.makeEditable')}</Button>
                </div>
              )}
              {!isWordingOverlap && (
                <div className="row wrap">
                  {canKeepOne && canKeep(side) && (
                    <Button variant="primary" onPress={() => previewKeepOne(side)}>
                      {t('settle.keep')}
                    </Button>
                  )}
                  {canRename && !skills.get(side.skillId)?.readOnly && (
                    <Button onPress={() => startRename(side)}>{t('settle.rename')}</Button>
                  )}
                </div>
              )}
            </SkillColumn>
          ))}
        </SkillColumns>
      </div>
      {pair && (
        <p className="resolution-note muted">
          <ToneIcon tone={pair.confirmed ? 'warning' : 'info'} icon={pair.confirmed && FlaskConical} />
          <span>
            {formatEvidence(pair)} {pair.broad && t('settle.preferNarrow')}{' '}
            {agents.length > 0 && t('settle.loadedBy', { agents: getAgentNames(agents) })}
          </span>
        </p>
      )}
    </Dialog>
  )
}
