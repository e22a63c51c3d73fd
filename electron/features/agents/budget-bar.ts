import type { Listing, ListingRow } from '../../../shared/agents/listing.ts'
import { isBuiltIn, computeSum } from '../../../shared/agents/styles/style.ts'
import { createAmountMessage } from '../../../shared/agents/messages.ts'
import type { BudgetBarSegment } from '../../../shared/ipc/agents.ts'
import { createMessage } from '../../../shared/messages/message.ts'

/** Narrower slices cannot be seen or hovered, so they are merged into one. */
const MIN_SLICE_RATIO = 1 / 250
const SEGMENT_KINDS = ['builtIn', 'command', 'full', 'cut', 'name'] as const

function getSegmentKind(row: ListingRow, namesOnly: boolean): BudgetBarSegment['kind'] {
  if (isBuiltIn(row)) return 'builtIn'
  if (row.kind === 'command') return 'command'
  if (namesOnly || row.nameOnlyBySwitch) return 'name'
  return row.shown === 'full' ? 'full' : 'cut'
}

/** A row that the budget truncates is drawn at its full size, so that the bar shows how much text is lost. */
const getDrawnCost = (row: ListingRow) => (row.nameOnlyBySwitch ? row.cost : row.fullCost)
const sumRowCosts = (rows: readonly ListingRow[]) => computeSum(rows.map(getDrawnCost))

export function computeBudgetBar({ rows, budget, namesOnly }: Listing): BudgetBarSegment[] {
  const scale = Math.max(budget.limit ?? 0, sumRowCosts(rows), 1)
  const isBelowMinWidth = (row: ListingRow) => getDrawnCost(row) < scale * MIN_SLICE_RATIO
  function createSlice(sliceRows: readonly ListingRow[]) {
    const name =
      sliceRows.length === 1
        ? (sliceRows[0] as ListingRow).name
        : createMessage('skills.count', { count: sliceRows.length })
    const cost = sumRowCosts(sliceRows)
    return {
      label: createMessage('agents.bar.slice', { name, amount: createAmountMessage(cost, budget.unit) }),
      share: cost / scale,
    }
  }

  const rowsByKind = Map.groupBy(rows, (row) => getSegmentKind(row, namesOnly))
  return SEGMENT_KINDS.map((kind) => {
    const segmentRows = rowsByKind.get(kind) ?? []
    const wideRows = segmentRows.filter((row) => !isBelowMinWidth(row)).sort((a, b) => b.fullCost - a.fullCost)
    const slices = [...wideRows.map((row) => [row]), segmentRows.filter(isBelowMinWidth)]
      .filter((sliceRows) => sliceRows.length > 0)
      .map(createSlice)
    return { kind, count: segmentRows.length, share: sumRowCosts(segmentRows) / scale, slices }
  }).filter(({ share }) => share > 0)
}
