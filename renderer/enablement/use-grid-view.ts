import { useLayoutEffect, useRef, useState, type KeyboardEvent } from 'react'
import { useVisibleRows } from '../components/use-visible-rows.ts'

export const ROW_HEIGHT_PX = 40
const OVERSCAN_ROWS = 6

export interface CellPosition {
  /** The header row is -1. */
  readonly row: number
  readonly column: number
}

const clamp = (value: number, min: number, max: number) => Math.max(min, Math.min(value, max))

/**
 * Virtualizes the rows and tracks the active cell. React Aria's table builds every cell before it renders any, which is
 * too slow after each click with 1,000 skills and a dozen agents.
 */
export function useGridView(rowCount: number, columnCount: number) {
  const ref = useRef<HTMLDivElement>(null)
  const { firstIndex, visibleCount } = useVisibleRows(ref, ROW_HEIGHT_PX)
  const [requestedCell, setActiveCell] = useState<CellPosition>({ row: 0, column: 1 })
  const clampPosition = ({ row, column }: CellPosition) => ({
    row: clamp(row, -1, rowCount - 1),
    column: clamp(column, 0, columnCount - 1),
  })
  const activeCell = clampPosition(requestedCell)

  useLayoutEffect(() => {
    ref.current?.querySelector('[data-active]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  }, [requestedCell])

  /** Returns undefined if `key` is not a navigation key. */
  function getNavigationTarget({ key, ctrlKey, metaKey }: KeyboardEvent): CellPosition | undefined {
    const { row, column } = activeCell
    const hasModifier = ctrlKey || metaKey
    const targetsByKey: Record<string, Partial<CellPosition>> = {
      ArrowUp: { row: hasModifier ? 0 : row - 1 },
      ArrowDown: { row: hasModifier ? rowCount : row + 1 },
      ArrowLeft: { column: column - 1 },
      ArrowRight: { column: column + 1 },
      PageUp: { row: Math.max(0, row - visibleCount + 2) },
      PageDown: { row: row + visibleCount - 2 },
      Home: hasModifier ? { row: 0 } : { column: 0 },
      End: hasModifier ? { row: rowCount } : { column: columnCount },
    }
    return targetsByKey[key] && clampPosition({ ...activeCell, ...targetsByKey[key] })
  }

  const startRow = clamp(firstIndex - OVERSCAN_ROWS, 0, Math.max(0, rowCount - visibleCount - OVERSCAN_ROWS))
  const windowRows = Array.from(
    { length: Math.min(visibleCount + 2 * OVERSCAN_ROWS, rowCount - startRow) },
    (_, index) => startRow + index,
  )
  // Always render the active row, or a screen reader loses its position.
  const renderedRows = [...new Set([...windowRows, activeCell.row])].filter((row) => row >= 0).sort((a, b) => a - b)
  return { ref, renderedRows, activeCell, setActiveCell, getNavigationTarget }
}
