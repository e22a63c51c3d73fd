import { FlaskConical, ListChecks, Split } from 'lucide-react'
import type { ReactNode } from 'react'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import type { OverlapGroupList } from '../../shared/ipc/overlaps.ts'
import { isResolvableByRewording, type OverlapGroup } from '../../shared/overlaps/overlap-groups.ts'
import {
  getOtherSkillId,
  getPairKey,
  getPairRequest,
  isUntestedConflict,
  type OverlapPair,
} from '../../shared/overlaps/pair.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { Section } from '../components/layout.tsx'
import { ToneIcon } from '../components/status.tsx'
import { navigateTo, openSkill } from '../navigation.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { useOverlaps } from './overlaps.ts'
import { useSkillNameLookup } from '../library.ts'
import { resolveOverlap } from './resolve-overlap.ts'
import './overlap-cards.css'

export function useOverlapCardCount(): number {
  return useOverlaps(({ count }) => count)
}

export function PairKindLabel({ pair: { kind, evidence } }: { pair: OverlapPair }) {
  const t = useT()
  return (
    <p className="small muted truncate">
      {t(
        kind === 'same-job' || kind === 'broad-narrow' || evidence === 'confirmed'
          ? `evidence.${evidence}`
          : `matching.kind.${kind}`,
      )}
    </p>
  )
}

/** Returns a function that formats a one-line summary of a pair's evidence: measured or only estimated. */
export function useEvidenceFormatter(): (pair: OverlapPair) => string {
  const t = useT()
  const getSkillName = useSkillNameLookup()
  return (pair) => {
    const { confirmed, review, evidence, kind, broad = '' } = pair
    if (!confirmed && review) {
      const { reason, test } = review
      if (!test) return t('evidence.reviewedReason', { reason })
      const values = { reason, name: getSkillName(test.expectedSkillId), times: test.expectedWinCount, runs: test.runs }
      return t(test.outcome === 'consistent' ? 'confirmation.consistent' : 'confirmation.unselected', values)
    }
    if (evidence === 'duplicate' && isResolvableByRewording(pair)) return t('evidence.duplicateReason')
    if (!confirmed) return t(`overlaps.evidence.${kind}`, { broad: getSkillName(broad) })
    const { expectedSkillId, runs, expectedWinCount, competitorWinCount } = confirmed
    const names = { owner: getSkillName(expectedSkillId), rival: getSkillName(getOtherSkillId(pair, expectedSkillId)) }
    const result = t(confirmed.outcome === 'split' ? 'confirmation.split' : 'overlaps.evidence.confirmed', {
      ...names,
      runs,
      ownerWon: expectedWinCount,
      rivalWon: competitorWinCount,
    })
    return review ? `${result} ${t('evidence.reviewedReason', { reason: review.reason })}` : result
  }
}

interface OverlapCardProps {
  group: OverlapGroup
  /** Replaces the default action, which opens the resolution dialog. */
  onOpen?(skillIds: readonly SkillId[]): void
}

export function OverlapCardText({ group: { skillIds, worstPair } }: { group: OverlapGroup }) {
  const t = useT()
  const getSkillName = useSkillNameLookup()
  const formatEvidence = useEvidenceFormatter()
  const request = getPairRequest(worstPair)
  const names = skillIds.map(getSkillName)
  const titleVariant = worstPair.confirmed ? 'confirmed' : names.length > 2 ? 'all' : 'both'
  return (
    <div className="grow">
      <h3>{request ? t(`overlaps.card.${titleVariant}`, { names, request }) : t('overlaps.card.plain', { names })}</h3>
      <p className="muted">{formatEvidence(worstPair)}</p>
    </div>
  )
}

export function OverlapCard({ group, onOpen }: OverlapCardProps) {
  const t = useT()
  const { skillIds, worstPair } = group
  return (
    <li className="overlap-card">
      <ToneIcon tone="warning" icon={worstPair.confirmed ? FlaskConical : Split} />
      <OverlapCardText group={group} />
      <Button onPress={() => (onOpen ? onOpen(skillIds) : resolveOverlap(skillIds))}>{t('overlaps.sortOut')}</Button>
    </li>
  )
}

function OverlapCardList({
  count,
  topGroups,
  title,
  subtitle,
  actions,
}: OverlapGroupList & { title: string; subtitle?: string; actions?: ReactNode }) {
  const t = useT()
  if (count === 0) return null
  return (
    <Section title={title} subtitle={subtitle} actions={actions}>
      <ul className="rows">
        {topGroups.map((group) => (
          <OverlapCard key={group.skillIds.join()} group={group} />
        ))}
        {count > topGroups.length && (
          <li className="overlap-more">
            <Button variant="link" onPress={() => navigateTo({ screen: 'map' })}>
              {t('overlaps.moreOnMap', { count: count - topGroups.length })}
            </Button>
          </li>
        )}
      </ul>
    </Section>
  )
}

const openConfirmationDialog = async () => (await import('./confirmation-dialog.tsx')).showConfirmationDialog()
const openBatchDialog = async (groups: readonly OverlapGroup[]) =>
  (await import('./batch/batch-dialog.tsx')).showBatchDialog(groups)

export function InboxOverlaps() {
  const t = useT()
  const { count, topGroups } = useOverlaps((overlaps) => overlaps)
  const title = t('overlaps.inbox', { count })
  const actions = (
    <>
      {topGroups.some(({ worstPair }) => isUntestedConflict(worstPair)) && (
        <Button icon={FlaskConical} onPress={() => void openConfirmationDialog()}>
          {t('confirmation.title')}
        </Button>
      )}
      {count > 1 && (
        <Button icon={ListChecks} onPress={() => void openBatchDialog(topGroups)}>
          {t('batch.title')}
        </Button>
      )}
    </>
  )
  return (
    <OverlapCardList
      count={count}
      topGroups={topGroups}
      title={title}
      subtitle={t('overlaps.inboxHint')}
      actions={actions}
    />
  )
}

function RelatedSkillList({ skillId, pairs }: { skillId: SkillId; pairs: readonly OverlapPair[] }) {
  const t = useT()
  const getSkillName = useSkillNameLookup()
  if (pairs.length === 0) return null
  return (
    <Section title={t('related.title')} subtitle={t('related.hint')}>
      <ul className="rows">
        {pairs.map((pair) => (
          <li className="row" key={getPairKey(pair)}>
            <div className="grow">
              <Button variant="link" onPress={() => openSkill(getOtherSkillId(pair, skillId))}>
                {getSkillName(getOtherSkillId(pair, skillId))}
              </Button>
            </div>
            <Button onPress={() => resolveOverlap([pair.a, pair.b])}>{t('related.compare')}</Button>
          </li>
        ))}
      </ul>
    </Section>
  )
}

export function SkillOverlaps({ skill }: { skill: SkillSummary }) {
  const t = useT()
  const { data } = useIpcQuery('getOverlapGroups', { skillId: skill.id }, { refreshOn: ['overlapsChanged'] })
  if (!data) return null
  return (
    <>
      <OverlapCardList count={data.count} topGroups={data.topGroups} title={t('overlaps.ofSkill')} />
      <RelatedSkillList skillId={skill.id} pairs={data.relatedPairs} />
    </>
  )
}
