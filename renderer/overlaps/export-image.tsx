import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { createMessage } from '../../shared/messages/message.ts'
import { NAME_FONT_SIZE } from '../../shared/overlaps/layout.ts'
import { EVIDENCE_LEVELS } from '../../shared/overlaps/pair.ts'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { translateMessage } from '../translate.ts'
import { getFontFamily, ClusterDetail, measureText, getStrokeAttributes, type Palette } from './drawing.tsx'
import type { MapViewModel } from './use-map.ts'

const MARGIN = 24
const LEGEND_HEIGHT = 36
const LEGEND_SWATCH_WIDTH = 28
/** Well below the maximum canvas size. */
const MAX_PNG_PIXELS = 64_000_000
const MAX_PNG_SIDE = 16_000
/** Any of these in a skill name would make the SVG document malformed. */
const INVALID_XML_CHARACTERS = /[\0-\x08\x0B\x0C\x0E-\x1F\uFFFE\uFFFF]/g
/** Exported images are pasted into documents and chats, so they use the light palette regardless of the app's theme. */
const EXPORT_PALETTE: Palette = { surface: '#ffffff', text: '#1c1d22' }

function renderMapSvg({ layout, hasCrossClusterPairs }: MapViewModel) {
  let legendWidth = 0
  const legend = ([...EVIDENCE_LEVELS, ...(hasCrossClusterPairs ? (['elsewhere'] as const) : [])] as const).map(
    (kind) => {
      const text = translateMessage(kind === 'elsewhere' ? 'map.legend.elsewhere' : `evidence.${kind}`)
      const swatchWidth = kind === 'elsewhere' ? 0 : LEGEND_SWATCH_WIDTH
      const x = legendWidth
      legendWidth += swatchWidth + measureText(text, NAME_FONT_SIZE) + MARGIN
      return { kind, text, x, swatchWidth }
    },
  )
  const width = Math.ceil(Math.max(layout.width, legendWidth) + 2 * MARGIN)
  const height = Math.ceil(layout.height + LEGEND_HEIGHT + 2 * MARGIN)
  const y = layout.height + LEGEND_HEIGHT - 6
  const svgElement = (
    <svg width={width} height={height} viewBox={`0 0 ${width} ${height}`} fontFamily={getFontFamily()}>
      <rect width={width} height={height} fill={EXPORT_PALETTE.surface} />
      <g transform={`translate(${MARGIN} ${MARGIN})`}>
        {layout.clusters.map((cluster, index) => (
          <ClusterDetail key={index} cluster={cluster} index={index} nodes={layout.nodes} palette={EXPORT_PALETTE} />
        ))}
        {legend.map(({ kind, text, x, swatchWidth }) => (
          <g key={kind}>
            {kind !== 'elsewhere' && (
              <line x1={x} x2={x + swatchWidth - 7} y1={y} y2={y} {...getStrokeAttributes(kind, EXPORT_PALETTE.text)} />
            )}
            <text x={x + swatchWidth} y={y + 4} fontSize={NAME_FONT_SIZE} fill={EXPORT_PALETTE.text}>
              {text}
            </text>
          </g>
        ))}
      </g>
    </svg>
  )
  // Rendered as DOM elements and then serialized, so that a skill name is always escaped and cannot inject markup.
  const container = document.createElement('div')
  const root = createRoot(container)
  flushSync(() => root.render(svgElement))
  const markup = new XMLSerializer()
    .serializeToString(container.firstChild as Node)
    .replace(INVALID_XML_CHARACTERS, '\uFFFD')
  root.unmount()
  return { width, height, svg: new Blob([markup], { type: 'image/svg+xml' }) }
}

async function toPng({ svg, width, height }: ReturnType<typeof renderMapSvg>): Promise<Blob> {
  const scale = Math.min(2, Math.sqrt(MAX_PNG_PIXELS / (width * height)), MAX_PNG_SIDE / Math.max(width, height))
  const image = new Image()
  image.src = URL.createObjectURL(svg)
  await image.decode().finally(() => URL.revokeObjectURL(image.src))
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale))
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height)
  return canvas.convertToBlob()
}

/** Exports the entire map with the current filters applied, regardless of the zoom level. */
export async function exportMapImage(content: MapViewModel, format: 'png' | 'svg'): Promise<void> {
  const renderedMap = renderMapSvg(content)
  const bytes = new Uint8Array(await (format === 'svg' ? renderedMap.svg : await toPng(renderedMap)).arrayBuffer())
  if (await invokeRequest('saveMapImage', { format, bytes })) showToast(createMessage('map.exported'))
}
