import { ChevronRight } from 'lucide-react'
import { useMemo, type ReactNode } from 'react'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import { getPairKey, type OverlapPair } from '../../shared/overlaps/pair.ts'
import { formatSkillLabel } from '../../shared/skill/label.ts'
import { Button } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { Badge } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { openSkill } from '../navigation.ts'
import { VirtualList } from '../components/virtual-list.tsx'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { PairKindLabel } from './overlap-cards.tsx'
import { useSkillNameLookup } from '../library.ts'
import { resolveOverlap } from './resolve-overlap.ts'
import type { MapViewModel } from './use-map.ts'
import '../components/list.css'
import './map.css'

const ROW_HEIGHT = 54

interface ActionListProps<Item> {
  label: string
  items: readonly Item[]
  onAction(item: Item): unknown
  children(item: Item): ReactNode
}

/** A virtualized list that calls `onAction` on Enter or click. */
function ActionList<Item extends { id: string; name: string }>({
  label,
  items,
  onAction,
  children,
}: ActionListProps<Item>) {
  return (
    <VirtualList label={label} items={items} onAction={onAction} rowHeight={ROW_HEIGHT}>
      {(item) => (
        <div className="row">
          {children(item)}
          <ChevronRight aria-hidden className="muted" />
        </div>
      )}
    </VirtualList>
  )
}

export function PairSummary({ pair }: { pair: OverlapPair }) {
  const t = useT()
  const getSkillName = useSkillNameLookup()
  return (
    <div className="grow">
      <p className="truncate">
        <strong>{t('map.pair', { a: getSkillName(pair.a), b: getSkillName(pair.b) })}</strong>
      </p>
      <PairKindLabel pair={pair} />
    </div>
  )
}

/** Lists every overlap pair in the map, grouped by cluster. */
export function MapList({ content: { layout, pairs } }: { content: MapViewModel }) {
  const t = useT()
  const getSkillName = useSkillNameLookup()
  const rows = useMemo(() => {
    const clusterBySkillId = new Map(layout.clusters.flatMap((cluster) => cluster.skillIds.map((id) => [id, cluster])))
    const pairsByCluster = Map.groupBy(pairs, ({ a, b }) => clusterBySkillId.get(a) ?? clusterBySkillId.get(b))
    return [...pairsByCluster].flatMap(([cluster, clusterPairs]) =>
      clusterPairs.map((pair) => ({ pair, topic: cluster?.heading })),
    )
  }, [layout, pairs])
  const items = rows.map((row) => ({ ...row, id: getPairKey(row.pair), name: getSkillName(row.pair.a) }))
  return (
    <ActionList label={t('map.list')} items={items} onAction={({ pair }) => resolveOverlap([pair.a, pair.b])}>
      {({ pair, topic }) => (
        <>
          <PairSummary pair={pair} />
          <Badge>{topic}</Badge>
        </>
      )}
    </ActionList>
  )
}

/** A skill list for dialogs. Its height is fixed, so the dialog does not resize while a search filters it. */
export function SkillPicker({
  label,
  skills,
  onSelect,
}: {
  label: string
  skills: readonly SkillSummary[]
  onSelect(skill: SkillSummary): void
}) {
  const t = useT()
  return (
    <div className="map-choices">
      <ActionList label={label} items={skills} onAction={onSelect}>
        {({ name, qualifier, description }) => (
          <div className="grow">
            <p className="truncate">
              <strong>{formatSkillLabel({ name, qualifier })}</strong>
            </p>
            <p className="truncate small muted">{description || t('skill.noDescription')}</p>
          </div>
        )}
      </ActionList>
    </div>
  )
}

export function IsolatedSkillsDialog({ skills, onClose }: { skills: readonly SkillSummary[]; onClose(): void }) {
  const title = useT()('map.alone', { count: skills.length })
  function handleSelect({ id }: SkillSummary) {
    onClose()
    openSkill(id)
  }
  return (
    <Dialog title={title} size="medium">
      <SkillPicker
        label={title}
        skills={skills.toSorted((a, b) => a.name.localeCompare(b.name))}
        onSelect={handleSelect}
      />
    </Dialog>
  )
}

export function AcceptedOverlapsDialog() {
  const t = useT()
  const acceptedPairs = useIpcQuery('listAcceptedOverlaps', {}, { refreshOn: ['overlapsChanged'] }).data
  if (!acceptedPairs) return null
  return (
    <Dialog title={t('map.accepted', { count: acceptedPairs.length })} size="medium">
      <p className="muted">{t('map.acceptedHint')}</p>
      {acceptedPairs.length > 0 && (
        <ul className="rows">
          {acceptedPairs.map((pair) => (
            <li className="row" key={getPairKey(pair)}>
              <PairSummary pair={pair} />
              <Button
                onPress={() => invokeRequest('setOverlapAccepted', { skillIds: [pair.a, pair.b], isAccepted: false })}
              >
                {t('map.showAgain')}
              </Button>
            </li>
          ))}
        </ul>
      )}
    </Dialog>
  )
}
