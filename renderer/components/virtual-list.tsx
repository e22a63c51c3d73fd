import { useEffect, useMemo, useRef, useState, type MouseEvent, type ReactNode } from 'react'
import { mergeProps, useListBox, useOption } from 'react-aria'
import { useListState, type Key, type ListState } from 'react-stately'
import { ContextMenu, type ContextMenuProps, type MenuAction } from './menu.tsx'
import { createRowCollection } from './row-collection.ts'
import { useVisibleRows } from './use-visible-rows.ts'
import './list.css'

/**
 * Rows are mounted and unmounted in batches of this size, and this many are rendered beyond each edge of the viewport.
 */
const OVERSCAN_ROWS = 4

export interface ListHeader {
  readonly id: string
  /** The index of the item that the header precedes. */
  readonly itemIndex: number
  render(): ReactNode
}

const NO_HEADERS: readonly ListHeader[] = []

/** Each header occupies one row. Returns the row of each item and of each header. */
function computeRows(itemCount: number, headers: readonly ListHeader[]) {
  let headerCount = 0
  const itemRows = Array.from({ length: itemCount }, (_, index) => {
    while ((headers[headerCount]?.itemIndex ?? Infinity) <= index) headerCount++
    return index + headerCount
  })
  return { itemRows, headerRows: headers.map(({ itemIndex }, index) => itemIndex + index) }
}

interface VirtualListProps<Item> {
  label: string
  items: readonly Item[]
  /** Sorted by `itemIndex`. */
  headers?: readonly ListHeader[]
  selectedId?: string
  /** Also called when the arrow keys move the selection. */
  onSelect?(id: string): void
  /** An alternative to `onSelect`: called when a row is activated by Enter or a click. */
  onAction?(item: Item): unknown
  /** Returns the actions of a row's context menu. */
  getMenuActions?(item: Item): readonly MenuAction[]
  /** In pixels. Only the rows in the viewport are rendered. */
  rowHeight: number
  children(item: Item): ReactNode
}

interface ListRowProps<Item> {
  id: string
  state: ListState<Item>
  top: number
  height: number
  onContextMenu(event: MouseEvent): void
  children: ReactNode
}

function ListRow<Item>({ id, state, top, height, onContextMenu, children }: ListRowProps<Item>) {
  const ref = useRef<HTMLDivElement>(null)
  const { optionProps } = useOption({ key: id }, state, ref)
  return (
    <div {...mergeProps(optionProps, { onContextMenu })} ref={ref} className="list-row" style={{ top, height }}>
      {children}
    </div>
  )
}

/** A virtualized list that fills its parent. */
export function VirtualList<Item extends { id: string; name: string }>(props: VirtualListProps<Item>) {
  const {
    label,
    items,
    headers = NO_HEADERS,
    selectedId,
    onSelect,
    onAction,
    getMenuActions,
    rowHeight,
    children,
  } = props
  const ref = useRef<HTMLDivElement>(null)
  const scrollRef = useRef<HTMLDivElement>(null)
  const { itemRows, headerRows } = useMemo(() => computeRows(items.length, headers), [items, headers])
  const contentHeight = (items.length + headers.length) * rowHeight
  const [menu, setMenu] = useState<Omit<ContextMenuProps, 'onClose'>>()
  const collection = useMemo(() => createRowCollection(items), [items])
  const getItemIndex = (id?: Key | null) => collection.getItem(id ?? '')?.index ?? -1
  const state = useListState<Item>({
    collection,
    selectionMode: onSelect ? 'single' : 'none',
    selectionBehavior: 'replace',
    disallowEmptySelection: true,
    selectedKeys: selectedId ? [selectedId] : [],
    onSelectionChange: (keys) => [...keys].forEach((key) => onSelect?.(String(key))),
  })
  const layoutDelegate = {
    getItemRect: (key: Key) => ({
      x: 0,
      y: (itemRows[getItemIndex(key)] ?? 0) * rowHeight,
      width: 1,
      height: rowHeight,
    }),
    getVisibleRect: () => ({
      x: 0,
      y: scrollRef.current?.scrollTop ?? 0,
      width: 1,
      height: scrollRef.current?.clientHeight ?? 0,
    }),
    getContentSize: () => ({ width: 1, height: contentHeight }),
  }
  const { listBoxProps } = useListBox(
    {
      'aria-label': label,
      isVirtualized: true,
      selectionBehavior: 'replace',
      layoutDelegate,
      onAction: onAction && ((key) => void onAction(items[getItemIndex(key)] as Item)),
    },
    state,
    ref,
  )

  // An item that was selected from another screen may be outside the viewport.
  useEffect(() => {
    ref.current?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' })
  }, [selectedId])

  function openContextMenu(event: MouseEvent, item: Item) {
    if (!getMenuActions) return
    event.preventDefault()
    onSelect?.(item.id)
    setMenu({
      label: item.name,
      actions: getMenuActions(item),
      anchorPoint: { left: event.clientX, top: event.clientY },
    })
  }

  const { firstIndex, visibleCount } = useVisibleRows(scrollRef, rowHeight, OVERSCAN_ROWS)
  const startRow = Math.max(0, firstIndex - OVERSCAN_ROWS)
  const renderedRowCount = visibleCount + 3 * OVERSCAN_ROWS
  const startIndex = startRow - headerRows.filter((row) => row < startRow).length
  // The focused row and the selected row stay mounted, so scrolling does not lose keyboard focus.
  const renderedIndexes = new Set([getItemIndex(state.selectionManager.focusedKey), getItemIndex(selectedId)])
  for (let index = startIndex; index < startIndex + renderedRowCount; index++) renderedIndexes.add(index)
  const rows = [...renderedIndexes]
    .sort((a, b) => a - b)
    .flatMap((index) => {
      const item = items[index]
      if (!item) return []
      const rowGeometry = { top: (itemRows[index] ?? 0) * rowHeight, height: rowHeight }
      return (
        <ListRow
          key={item.id}
          id={item.id}
          state={state}
          {...rowGeometry}
          onContextMenu={(event) => openContextMenu(event, item)}
        >
          {children(item)}
        </ListRow>
      )
    })

  return (
    <>
      <div ref={scrollRef} className="list">
        <div style={{ height: contentHeight }}>
          <div {...listBoxProps} ref={ref} className="list-options">
            {rows}
          </div>
          {/* Headers contain buttons, which a listbox may not. */}
          {headers.map((header, index) => {
            const row = headerRows[index] ?? 0
            return (
              row >= startRow &&
              row < startRow + renderedRowCount && (
                <div key={header.id} className="list-header" style={{ top: row * rowHeight, height: rowHeight }}>
                  {header.render()}
                </div>
              )
            )
          })}
        </div>
      </div>
      {menu && <ContextMenu {...menu} onClose={() => setMenu(undefined)} />}
    </>
  )
}
