import type { SkillId } from '../skill/skill.ts'
import type { Cluster } from './clusters.ts'
import { EVIDENCE_LEVELS } from './pair.ts'

export const NAME_FONT_SIZE = 12.5
export const TOPIC_FONT_SIZE = 13.5
export const CLUSTER_PADDING = 16
const TOPIC_HEIGHT = 30
const LINE_HEIGHT = 19
const LABEL_GAP = 12
const MAX_NAME_WIDTH = 200
const MAX_TOPIC_WIDTH = 240
const MIN_CLUSTER_WIDTH = 170
const CLUSTER_GAP = 16
const MIN_RADIUS = 38
const MAX_HALF_WIDTH = 84
/**
 * The approximate aspect ratio of the area beside the sidebar. It is constant so that resizing the window does not
 * change the layout.
 */
const ASPECT_RATIO = 1.6
/**
 * The maximum map width at which names are legible in the smallest window, and the maximum height that is practical to
 * scroll.
 */
const MAX_READABLE_SIZE = { width: 1080, height: 2400 }
/** The maximum map width at which topics are legible in the smallest window. */
const OVERVIEW_WIDTH = 2600

/** Returns the width of `text` at `fontSize`, in the same unit as `fontSize`. */
export type MeasureText = (text: string, fontSize: number) => number

export interface Box {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

export interface NodeLayout {
  readonly skillId: SkillId
  readonly x: number
  readonly y: number
  readonly label: Box & { readonly text: string }
}

export interface NamedCluster extends Cluster {
  readonly topic: string
}

export interface ClusterLayout extends NamedCluster, Box {
  readonly heading: string
  readonly nodes: readonly NodeLayout[]
}

export interface MapLayout {
  readonly clusters: readonly ClusterLayout[]
  readonly nodes: ReadonlyMap<SkillId, NodeLayout>
  readonly width: number
  readonly height: number
}

/** Truncates in the middle, because related skills often differ only at the end of their names. */
export function truncateMiddle(text: string, fontSize: number, maxWidth: number, measureText: MeasureText): string {
  // Control characters are invalid in an SVG file.
  const characters = [...text.slice(0, 400).replace(/[\s\p{Cc}\p{Cs}\uFFFE\uFFFF]+/gu, ' ')]
  let truncated = characters.join('')
  for (
    let retainedCount = characters.length, width;
    retainedCount > 2 && (width = measureText(truncated, fontSize)) > maxWidth;
  ) {
    retainedCount = Math.max(2, Math.min(retainedCount - 1, Math.floor((retainedCount * maxWidth) / width)))
    truncated = `${characters.slice(0, Math.ceil(retainedCount / 2)).join('')}…${characters.slice(-Math.floor(retainedCount / 2)).join('')}`
  }
  return truncated
}

/**
 * Places the nodes on a ring around the origin with their labels outside, so that edges, which stay inside the ring,
 * never cross a label. The ring is tall enough that adjacent labels do not overlap.
 */
function computeCircularLayout(
  { skillIds }: Cluster,
  getLabel: (id: SkillId) => string,
  measureText: MeasureText,
): NodeLayout[] {
  const angleStep = (2 * Math.PI) / skillIds.length
  // Rows are closest together at the top and bottom of the ring. With an odd count, two nodes straddle the bottom.
  const poleAngle = skillIds.length % 2 ? angleStep / 2 : angleStep
  const minRowDistance = skillIds.length > 4 ? Math.cos(poleAngle) - Math.cos(poleAngle + angleStep) : 1
  const radius = Math.max(MIN_RADIUS + 5 * (skillIds.length - 2), (LINE_HEIGHT + 1) / minRowDistance)
  return skillIds.map((skillId, i) => {
    const [unitX, unitY] = [Math.sin(i * angleStep), -Math.cos(i * angleStep)]
    const [x, y] = [unitX * Math.min(radius, MAX_HALF_WIDTH), unitY * radius]
    const text = truncateMiddle(getLabel(skillId), NAME_FONT_SIZE, MAX_NAME_WIDTH, measureText)
    const width = measureText(text, NAME_FONT_SIZE)
    const isAtPole = Math.abs(unitX) < 0.01
    const left = isAtPole ? -width / 2 : unitX > 0 ? x + LABEL_GAP : x - LABEL_GAP - width
    const top = y - LINE_HEIGHT / 2 + (isAtPole ? Math.sign(unitY) * LINE_HEIGHT : 0)
    return { skillId, x, y, label: { text, x: left, y: top, width, height: LINE_HEIGHT } }
  })
}

function computeBounds(nodes: readonly NodeLayout[]): Box {
  const xs = nodes.flatMap(({ x, label }) => [x, label.x, label.x + label.width])
  const ys = nodes.flatMap(({ y, label }) => [y, label.y, label.y + label.height])
  const [x, y] = [Math.min(...xs), Math.min(...ys)]
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y }
}

interface Size {
  readonly width: number
  readonly height: number
}

function packRows<Item extends Size>(items: readonly Item[], maxWidth: number) {
  const rows: { items: Item[]; width: number; height: number }[] = []
  for (const item of items) {
    // First fit: small clusters fill the gaps that large ones leave.
    const row = rows.find(({ width }) => width + CLUSTER_GAP + item.width <= maxWidth)
    if (!row) {
      rows.push({ items: [item], width: item.width, height: item.height })
    } else {
      row.items.push(item)
      row.width += CLUSTER_GAP + item.width
      row.height = Math.max(row.height, item.height)
    }
  }
  const height = rows.reduce((total, row) => total + row.height, CLUSTER_GAP * Math.max(0, rows.length - 1))
  return { rows, height, width: rows.reduce((widest, row) => Math.max(widest, row.width), 0) }
}

/**
 * A small map uses the row width that maximizes its scale. A larger map scrolls, and a very large one uses
 * `OVERVIEW_WIDTH`.
 */
function findBestRowPacking<Item extends Size>(items: readonly Item[]) {
  if (packRows(items, MAX_READABLE_SIZE.width).height > MAX_READABLE_SIZE.height) return packRows(items, OVERVIEW_WIDTH)
  const computeExtent = ({ width, height }: Size) => Math.max(width, height * ASPECT_RATIO)
  return [0.5, 0.6, 0.7, 0.8, 0.9, 1]
    .map((ratio) => packRows(items, MAX_READABLE_SIZE.width * ratio))
    .reduce((best, packing) => (computeExtent(packing) < computeExtent(best) ? packing : best))
}

const getEvidenceRank = ({ pairs }: Cluster) => EVIDENCE_LEVELS.indexOf(pairs[0]?.evidence ?? 'similar')

/** The layout is deterministic: clusters are sorted by evidence and size, in rows that fill the map's width. */
export function computeMapLayout(
  clusters: readonly NamedCluster[],
  getLabel: (id: SkillId) => string,
  measureText: MeasureText,
): MapLayout {
  const sizedClusters = clusters
    .toSorted((a, b) => getEvidenceRank(b) - getEvidenceRank(a) || b.skillIds.length - a.skillIds.length)
    .map((cluster) => {
      const ring = computeCircularLayout(cluster, getLabel, measureText)
      const bounds = computeBounds(ring)
      const heading = truncateMiddle(cluster.topic, TOPIC_FONT_SIZE, MAX_TOPIC_WIDTH, measureText)
      // The heading is bold, so it is slightly wider than `measureText` reports.
      const contentWidth = Math.max(bounds.width, measureText(heading, TOPIC_FONT_SIZE) * 1.12)
      const width = Math.max(MIN_CLUSTER_WIDTH, contentWidth + 2 * CLUSTER_PADDING)
      return { cluster, ring, bounds, heading, width, height: bounds.height + TOPIC_HEIGHT + 2 * CLUSTER_PADDING }
    })
  const { rows, width, height } = findBestRowPacking(sizedClusters)
  const clusterLayouts: ClusterLayout[] = []
  let y = 0
  for (const row of rows) {
    const extraWidth = Math.min((width - row.width) / row.items.length, row === rows.at(-1) ? 120 : Infinity)
    let x = 0
    for (const { cluster, ring, bounds, heading, width: naturalWidth } of row.items) {
      const box = { x, y, width: naturalWidth + extraWidth, height: row.height }
      const dx = x + (box.width - bounds.width) / 2 - bounds.x
      const dy = y + (TOPIC_HEIGHT + box.height - bounds.height) / 2 - bounds.y
      const translatePoint = <Point extends { x: number; y: number }>(point: Point) => ({
        ...point,
        x: point.x + dx,
        y: point.y + dy,
      })
      clusterLayouts.push({
        ...cluster,
        ...box,
        heading,
        nodes: ring.map((node) => ({ ...translatePoint(node), label: translatePoint(node.label) })),
      })
      x += box.width + CLUSTER_GAP
    }
    y += row.height + CLUSTER_GAP
  }
  const nodes = new Map(
    clusterLayouts.flatMap((clusterLayout) => clusterLayout.nodes.map((node) => [node.skillId, node])),
  )
  return { clusters: clusterLayouts, nodes, width, height }
}
