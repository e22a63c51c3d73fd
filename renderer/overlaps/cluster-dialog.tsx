import { computeCardGroups } from '../../shared/overlaps/overlap-groups.ts'
import { getAllPairs, getPairKey, type OverlapPair } from '../../shared/overlaps/pair.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { useT } from '../translate.ts'
import { PairSummary } from './map-list.tsx'
import { OverlapCard } from './overlap-cards.tsx'
import { resolveOverlap } from './resolve-overlap.ts'

interface ClusterDialogProps {
  title: string
  pairs: readonly OverlapPair[]
  onSelect(skillIds: readonly SkillId[]): void
}

function ClusterDialog({ title, pairs, onSelect }: ClusterDialogProps) {
  const t = useT()
  const groups = computeCardGroups(pairs)
  const groupedPairKeys = new Set(
    groups.flatMap(({ skillIds }) => getAllPairs(skillIds).map(([a, b]) => getPairKey({ a, b }))),
  )
  return (
    <Dialog title={title} size="medium">
      <ul className="rows">
        {groups.map((group) => (
          <OverlapCard key={group.skillIds.join()} group={group} onOpen={onSelect} />
        ))}
        {pairs
          .filter((pair) => !groupedPairKeys.has(getPairKey(pair)))
          .map((pair) => (
            <li className="row" key={getPairKey(pair)}>
              <PairSummary pair={pair} />
              <Button onPress={() => onSelect([pair.a, pair.b])}>{t('related.compare')}</Button>
            </li>
          ))}
      </ul>
    </Dialog>
  )
}

/** Lists the cards and the remaining `pairs` of one cluster, and opens the resolution dialog for the selected one. */
export async function showClusterDialog(title: string, pairs: readonly OverlapPair[]): Promise<void> {
  const skillIds = await showDialog<readonly SkillId[]>((close) => (
    <ClusterDialog title={title} pairs={pairs} onSelect={close} />
  ))
  if (skillIds) await resolveOverlap(skillIds)
}
