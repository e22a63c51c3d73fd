import { memo } from 'react'
import {
  CLUSTER_PADDING,
  NAME_FONT_SIZE,
  truncateMiddle,
  TOPIC_FONT_SIZE,
  type ClusterLayout,
  type MapLayout,
  type MeasureText,
  type NodeLayout,
} from '../../shared/overlaps/layout.ts'
import { getPairKey, type Evidence, type OverlapPair } from '../../shared/overlaps/pair.ts'

/** Colors are SVG attributes rather than CSS classes, so that an exported image needs no style sheet. */
export interface Palette {
  readonly surface: string
  readonly text: string
}

export const WINDOW_PALETTE: Palette = { surface: 'var(--surface-raised)', text: 'var(--text)' }

/** These only distinguish adjacent clusters, and have enough contrast in both the light and the dark theme. */
const CLUSTER_COLORS = ['#6468e8', '#12a08f', '#d9822b', '#c95fb0', '#3d93dd', '#6fa23a', '#9a6be0']
export const getClusterColor = (index: number) => CLUSTER_COLORS[index % CLUSTER_COLORS.length] as string

const measureContext = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D
export const getFontFamily = () => getComputedStyle(document.body).fontFamily
measureContext.font = `${NAME_FONT_SIZE}px ${getFontFamily()}`
export const measureText: MeasureText = (text, size) => (measureContext.measureText(text).width * size) / NAME_FONT_SIZE

/** Stronger evidence is drawn heavier. The dash pattern also differs, since widths are hard to compare at low zoom. */
const STROKES_BY_EVIDENCE = {
  similar: { strokeWidth: 1.2, strokeDasharray: '1 4.5' },
  duplicate: { strokeWidth: 2.2, strokeDasharray: '6 5' },
  reviewed: { strokeWidth: 2.2 },
  confirmed: { strokeWidth: 4.5 },
}

export function getStrokeAttributes(evidence: Evidence, color: string) {
  return { stroke: color, strokeLinecap: 'round', ...STROKES_BY_EVIDENCE[evidence] } as const
}

export function PairLine({ pair, nodes, color }: { pair: OverlapPair; nodes: MapLayout['nodes']; color: string }) {
  const [a, b] = [nodes.get(pair.a), nodes.get(pair.b)]
  if (!a || !b) return null
  const endpoints = { x1: a.x, y1: a.y, x2: b.x, y2: b.y }
  return (
    <g data-pair={getPairKey(pair)}>
      <line {...endpoints} stroke="#000" strokeOpacity={0} strokeWidth={14} />
      <line {...endpoints} {...getStrokeAttributes(pair.evidence, color)} />
    </g>
  )
}

export function SkillNode({ node, color, palette }: { node: NodeLayout; color: string; palette: Palette }) {
  const { x, y, label } = node
  return (
    <g data-skill={node.skillId}>
      <circle cx={x} cy={y} r={10} fill={color} fillOpacity={0.16} />
      <circle cx={x} cy={y} r={6} fill={color} stroke={palette.surface} strokeWidth={1.5} />
      <text x={label.x} y={label.y + label.height / 2 + 4} fontSize={NAME_FONT_SIZE} fill={palette.text}>
        {label.text}
      </text>
    </g>
  )
}

interface ClusterProps {
  cluster: ClusterLayout
  index: number
  nodes: MapLayout['nodes']
  palette: Palette
}

function ClusterBackground({ cluster: { x, y, width, height }, index, palette }: Omit<ClusterProps, 'nodes'>) {
  const box = { x, y, width, height, rx: 18 }
  return (
    <>
      <rect {...box} fill={palette.surface} />
      <rect
        {...box}
        fill={getClusterColor(index)}
        fillOpacity={0.08}
        stroke={getClusterColor(index)}
        strokeOpacity={0.32}
      />
    </>
  )
}

export const ClusterDetail = memo(function IslandInFull({ cluster, index, nodes, palette }: ClusterProps) {
  const color = getClusterColor(index)
  return (
    <g>
      <ClusterBackground cluster={cluster} index={index} palette={palette} />
      <text
        data-heading={index}
        x={cluster.x + CLUSTER_PADDING}
        y={cluster.y + CLUSTER_PADDING + 11}
        fontSize={TOPIC_FONT_SIZE}
        fontWeight={600}
        fill={palette.text}
      >
        {cluster.heading}
      </text>
      <g className="map-detail">
        {cluster.pairs.map((pair) => (
          <PairLine key={getPairKey(pair)} pair={pair} nodes={nodes} color={color} />
        ))}
        {cluster.nodes.map((node) => (
          <SkillNode key={node.skillId} node={node} color={color} palette={palette} />
        ))}
      </g>
    </g>
  )
})

/** Breaks `heading` at the space nearest to its middle. */
function splitHeading(heading: string): string[] {
  const getDistance = (index: number) => Math.abs(index - heading.length / 2)
  const [index] = [...heading.matchAll(/ /g)]
    .map((match) => match.index)
    .sort((a, b) => getDistance(a) - getDistance(b))
  return index === undefined ? [heading] : [heading.slice(0, index), heading.slice(index + 1)]
}

/** Skill names are illegible at low zoom, so this renders the cluster's topic at `fontSize` and one dot per skill. */
export const ClusterOverview = memo(function IslandFromAfar({
  cluster,
  index,
  palette,
  fontSize,
}: Omit<ClusterProps, 'nodes'> & { fontSize: number }) {
  const availableWidth = (cluster.width - CLUSTER_PADDING) / 1.07
  const fitsOneLine = measureText(cluster.heading, fontSize) <= availableWidth
  const lines = fitsOneLine ? [cluster.heading] : splitHeading(cluster.heading)
  const centerX = cluster.x + cluster.width / 2
  const top = cluster.y + cluster.height / 2 - (lines.length * 1.2 + 0.8) * (fontSize / 2)
  const gap = Math.min(fontSize * 0.62, availableWidth / cluster.nodes.length)
  return (
    <g data-cluster={index}>
      <ClusterBackground cluster={cluster} index={index} palette={palette} />
      {lines.map((line, i) => {
        const fittedFontSize = Math.max(
          fontSize * 0.8,
          Math.min(fontSize, (fontSize * availableWidth) / measureText(line, fontSize) - 0.01),
        )
        return (
          <text
            key={i}
            x={centerX}
            y={top + (i * 1.2 + 0.9) * fontSize}
            textAnchor="middle"
            fontSize={fittedFontSize}
            fontWeight={550}
            fill={palette.text}
          >
            {truncateMiddle(line, fittedFontSize, availableWidth, measureText)}
          </text>
        )
      })}
      {cluster.nodes.map(({ skillId }, i) => (
        <circle
          key={skillId}
          cx={centerX + (i - (cluster.nodes.length - 1) / 2) * gap}
          cy={top + (lines.length * 1.2 + 0.55) * fontSize}
          r={gap * 0.36}
          fill={getClusterColor(index)}
        />
      ))}
    </g>
  )
})
