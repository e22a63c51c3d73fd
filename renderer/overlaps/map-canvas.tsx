import { Maximize, Minus, Plus, X } from 'lucide-react'
import { useEffect, useEffectEvent, useState, type MouseEvent } from 'react'
import { getOtherSkillId, getPairKey, needsAttention } from '../../shared/overlaps/pair.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button, IconButton } from '../components/button.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useSkill, useSkillNameLookup } from '../library.ts'
import { openSkill } from '../navigation.ts'
import { useT } from '../translate.ts'
import { ClusterOverview, ClusterDetail, PairLine, SkillNode, WINDOW_PALETTE } from './drawing.tsx'
import { PairKindLabel } from './overlap-cards.tsx'
import { showClusterDialog } from './cluster-dialog.tsx'
import { resolveOverlap } from './resolve-overlap.ts'
import { MIN_LABEL_SCALE, useCamera, ZOOM_STEP } from './use-camera.ts'
import type { MapViewModel } from './use-map.ts'
import { useDebouncedValue } from '../components/use-debounced-value.ts'

const OVERVIEW_TOPIC_FONT_PX = 12.5
const HIGHLIGHT_COLOR = 'var(--accent)'

function getTargetDataset(event: MouseEvent): DOMStringMap {
  return (
    (event.target as Element).closest<SVGElement>('[data-skill], [data-pair], [data-cluster], [data-heading]')
      ?.dataset ?? {}
  )
}

interface SkillCardProps {
  skillId: SkillId
  content: MapViewModel
  side: 'left' | 'right'
  onClose(): void
}

function SkillCard({ skillId, content, side, onClose }: SkillCardProps) {
  const t = useT()
  const getSkillName = useSkillNameLookup()
  const skill = useSkill(skillId)
  return (
    <aside className="map-card card stack" style={{ [side]: 12 }} aria-label={skill?.name}>
      <div className="row">
        <div className="grow">
          <Button variant="link" onPress={() => openSkill(skillId)}>
            <strong>{skill && getSkillName(skill.id)}</strong>
          </Button>
        </div>
        <IconButton icon={X} label={t('common.close')} onPress={onClose} />
      </div>
      <p className="small muted map-card-description">{skill?.description || t('skill.noDescription')}</p>
      {content.pairsBySkillId.get(skillId)?.map((pair) => (
        <div className="row" key={getPairKey(pair)}>
          <div className="grow">
            <p className="truncate">{getSkillName(getOtherSkillId(pair, skillId))}</p>
            <PairKindLabel pair={pair} />
          </div>
          <Button onPress={() => resolveOverlap([skillId, getOtherSkillId(pair, skillId)])}>
            {t(needsAttention(pair) ? 'overlaps.sortOut' : 'related.compare')}
          </Button>
        </div>
      ))}
    </aside>
  )
}

export function MapCanvas({ content }: { content: MapViewModel }) {
  const t = useT()
  const { layout, pairsBySkillId, matchedSkillIds } = content
  const { containerRef, view, visibleRange, ...camera } = useCamera(layout)
  const [hovered, setHovered] = useState<{ skill?: SkillId; pair?: string }>({})
  const [selection, setSelection] = useState<Pick<SkillCardProps, 'skillId' | 'side'>>()
  const isZoomedIn = view.scale >= MIN_LABEL_SCALE
  const activeSelection = selection && layout.nodes.has(selection.skillId) ? selection : undefined

  const focusedSkillId = hovered.pair?.split(' ')[0] ?? hovered.skill ?? activeSelection?.skillId ?? ''
  const highlightedPairs = (pairsBySkillId.get(focusedSkillId) ?? []).filter(
    (pair) => !hovered.pair || getPairKey(pair) === hovered.pair,
  )
  const highlightedSkillIds = new Set([...matchedSkillIds, ...highlightedPairs.flatMap(({ a, b }) => [a, b])])
  const getVisibleNodes = (ids: Iterable<SkillId>) =>
    [...ids].flatMap((id) => layout.nodes.get(id) ?? []).filter(({ label }) => camera.isInViewport(label))

  // The first explanation loads the matcher's model, so prefetching on hover has it ready before a click.
  const prefetchExplanation = useEffectEvent(() => {
    const [pair] = highlightedPairs
    if (pair) invokeRequest('explainOverlapGroup', { skillIds: [pair.a, pair.b] }).catch(() => {})
  })
  const debouncedFocusedSkillId = useDebouncedValue(focusedSkillId)
  useEffect(() => prefetchExplanation(), [debouncedFocusedSkillId])

  function handlePointerOver(event: MouseEvent) {
    const { skill, pair } = getTargetDataset(event)
    if (skill !== hovered.skill || pair !== hovered.pair) setHovered({ skill, pair })
  }

  function handleClick(event: MouseEvent) {
    if (camera.wasDragged()) return
    const { skill, pair, cluster: clusterIndex, heading: headingIndex } = getTargetDataset(event)
    const clickedCluster = layout.clusters[Number(clusterIndex)]
    const { left, right } = event.currentTarget.getBoundingClientRect()
    // The card opens on the side opposite the pointer, so that it does not cover the skill.
    setSelection(skill ? { skillId: skill, side: event.clientX > (left + right) / 2 ? 'left' : 'right' } : undefined)
    setHovered({})
    if (pair) void resolveOverlap(pair.split(' '))
    const openedCluster = layout.clusters[Number(headingIndex)]
    if (openedCluster) void showClusterDialog(openedCluster.topic || t('map.list'), openedCluster.pairs)
    if (clickedCluster) camera.zoomToBox(clickedCluster)
  }

  return (
    <div className="map-canvas" ref={containerRef}>
      {/* oxlint-disable jsx-a11y/no-noninteractive-tabindex, jsx-a11y/no-noninteractive-element-interactions, jsx-a11y/click-events-have-key-events -- the camera handles keys, and the list offers every click */}
      <svg
        className={isZoomedIn && highlightedPairs.length > 0 ? 'map-svg map-has-focus' : 'map-svg'}
        role="application"
        tabIndex={0}
        aria-label={t('map.picture')}
        {...camera.handlers}
        onPointerOver={handlePointerOver}
        onPointerLeave={() => setHovered({})}
        onClick={handleClick}
      >
        <g transform={`translate(${view.x} ${view.y}) scale(${view.scale})`}>
          {layout.clusters.map((cluster, index) => {
            if (!camera.isInViewport(cluster)) return null
            const clusterProps = { cluster, index, palette: WINDOW_PALETTE }
            return isZoomedIn ? (
              <ClusterDetail key={cluster.skillIds[0]} {...clusterProps} nodes={layout.nodes} />
            ) : (
              <ClusterOverview
                key={cluster.skillIds[0]}
                {...clusterProps}
                fontSize={Math.min(42, OVERVIEW_TOPIC_FONT_PX / view.scale)}
              />
            )
          })}
          {isZoomedIn && (
            <g className="map-highlighted">
              {getVisibleNodes(matchedSkillIds).map(({ skillId, label: { x, y, width, height } }) => (
                <rect key={skillId} className="map-matches" x={x - 3} y={y} width={width + 6} height={height} rx={4} />
              ))}
              {highlightedPairs.map((pair) => (
                <PairLine key={getPairKey(pair)} pair={pair} nodes={layout.nodes} color={HIGHLIGHT_COLOR} />
              ))}
              {getVisibleNodes(highlightedSkillIds).map((node) => (
                <SkillNode key={node.skillId} node={node} color={HIGHLIGHT_COLOR} palette={WINDOW_PALETTE} />
              ))}
            </g>
          )}
        </g>
      </svg>
      {activeSelection && <SkillCard {...activeSelection} content={content} onClose={() => setSelection(undefined)} />}
      {visibleRange.fraction < 1 && (
        <div
          className="map-extent"
          style={{ top: `${100 * Math.max(0, visibleRange.from)}%`, height: `${100 * visibleRange.fraction}%` }}
        />
      )}
      <div className="map-zoom">
        <IconButton icon={Minus} label={t('menu.zoomOut')} onPress={() => camera.zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon={Plus} label={t('menu.zoomIn')} onPress={() => camera.zoomBy(ZOOM_STEP)} />
        <IconButton icon={Maximize} label={t('map.fit')} onPress={camera.resetView} />
      </div>
    </div>
  )
}
