import { Check, Lock, Minus } from 'lucide-react'
import { useId, useRef, useState, type KeyboardEvent, type MouseEvent } from 'react'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import type { GridView } from '../../shared/ipc/enablement.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { formatSkillLabel } from '../../shared/skill/label.ts'
import { findUpload } from '../chat-apps/actions.ts'
import { ContextMenu, type ContextMenuProps, type MenuAction } from '../components/menu.tsx'
import { Badge } from '../components/status.tsx'
import { openSkill } from '../navigation.ts'
import { useT } from '../translate.ts'
import { CellLabel, activateCell } from './cell.tsx'
import { getSetNamesBySkill, useLabels } from '../labels.ts'
import { ROW_HEIGHT_PX, useGridView, type CellPosition } from './use-grid-view.ts'

/** The checkbox and name columns precede the agent columns. */
const FIRST_AGENT_COLUMN = 2

export interface GridSlots {
  /** Returns the context menu of a row. The shell provides it, because it combines the actions of several features. */
  getSkillMenuActions: (skill: SkillSummary) => MenuAction[]
}

interface GridProps extends GridSlots {
  view: GridView
  skills: readonly SkillSummary[]
  selectedIds: ReadonlySet<SkillId>
  onSelect(selected: ReadonlySet<SkillId>): void
}

function SelectionCheckbox({ label, state }: { label: string; state: boolean | 'mixed' }) {
  return (
    <span role="checkbox" aria-label={label} aria-checked={state} className="enablement-checkbox">
      {state && (state === 'mixed' ? <Minus aria-hidden /> : <Check aria-hidden />)}
    </span>
  )
}

function SkillNameCell({ skill, setNames = [] }: { skill: SkillSummary; setNames?: readonly string[] }) {
  const t = useT()
  return (
    <>
      <div className="grow">
        <strong className="truncate" title={skill.location}>
          {formatSkillLabel(skill)}
        </strong>
        <span className="truncate small muted">
          {[skill.originName ?? skill.source?.name, ...setNames].filter(Boolean).join(' · ')}
        </span>
      </div>
      {skill.readOnly && <Lock aria-label={t('skill.readOnly')} className="muted" />}
    </>
  )
}

export function Grid({ view: { agents, cells }, skills, selectedIds, onSelect, getSkillMenuActions }: GridProps) {
  const t = useT()
  const id = useId()
  const setNamesBySkill = getSetNamesBySkill(useLabels())
  const { ref, renderedRows, activeCell, setActiveCell, getNavigationTarget } = useGridView(
    skills.length,
    FIRST_AGENT_COLUMN + agents.length,
  )
  const [menu, setMenu] = useState<Omit<ContextMenuProps, 'onClose'>>()
  const anchorRow = useRef(0)
  const isBusy = useRef(false)
  const isAllSelected = skills.length > 0 && selectedIds.size === skills.length
  const setAllSelected = (isSelected: boolean) => onSelect(new Set(isSelected ? skills.map((skill) => skill.id) : []))

  function toggleRow(row: number, isRangeSelection: boolean) {
    const skill = skills[row]
    if (!skill) return setAllSelected(!isAllSelected)
    if (!isRangeSelection) anchorRow.current = row
    const range = skills.slice(Math.min(anchorRow.current, row), Math.max(anchorRow.current, row) + 1)
    const nextSelectedIds = new Set([...selectedIds, ...range.map((rangeSkill) => rangeSkill.id)])
    if (!isRangeSelection && selectedIds.has(skill.id)) nextSelectedIds.delete(skill.id)
    onSelect(nextSelectedIds)
  }

  function handleCellPress({ row, column }: CellPosition, isRangeSelection: boolean) {
    const [skill, agent] = [skills[row], agents[column - FIRST_AGENT_COLUMN]]
    const state = skill && cells[skill.id]?.[column - FIRST_AGENT_COLUMN]
    if (column === 0) return toggleRow(row, isRangeSelection)
    if (!skill || isBusy.current) return
    if (!agent || !state) return openSkill(skill.id)
    isBusy.current = true
    void activateCell(skill, agent.id, state).finally(() => (isBusy.current = false))
  }

  function handleKeyDown(event: KeyboardEvent) {
    const target = getNavigationTarget(event)
    if (target) {
      if (!event.shiftKey) anchorRow.current = Math.max(target.row, 0)
      else if (target.row >= 0 && target.row !== activeCell.row) toggleRow(target.row, true)
      setActiveCell(target)
    } else if (event.key === ' ' && activeCell.column < FIRST_AGENT_COLUMN) toggleRow(activeCell.row, event.shiftKey)
    else if (event.key === ' ' || event.key === 'Enter') handleCellPress(activeCell, event.shiftKey)
    else if (event.key === 'Escape') setAllSelected(false)
    else if (event.key.toLowerCase() === 'a' && (event.ctrlKey || event.metaKey)) setAllSelected(true)
    else return
    event.preventDefault()
  }

  /** The context menu key fires the event on the grid element, so the menu is then positioned at the active cell. */
  function openContextMenu(event: MouseEvent, row: number) {
    const skill = skills[row]
    const activeCellRect =
      event.target === ref.current && ref.current?.querySelector('[data-active]')?.getBoundingClientRect()
    const position = activeCellRect
      ? { left: activeCellRect.left, top: activeCellRect.bottom }
      : { left: event.clientX, top: event.clientY }
    event.preventDefault()
    event.stopPropagation()
    if (skill) setMenu({ label: formatSkillLabel(skill), actions: getSkillMenuActions(skill), anchorPoint: position })
  }

  const getCellProps = (row: number, column: number) => ({
    id: `${id}-${row}-${column}`,
    'data-active': (activeCell.row === row && activeCell.column === column) || undefined,
    onClick(event: MouseEvent) {
      setActiveCell({ row, column })
      // Ignore the second click of a double click, which would toggle the cell back.
      if (event.detail < 2 || column === 0) handleCellPress({ row, column }, event.shiftKey)
    },
  })

  return (
    <>
      <div
        ref={ref}
        role="grid"
        tabIndex={0}
        className="enablement-grid"
        aria-label={t('grid.label')}
        aria-multiselectable
        aria-rowcount={skills.length + 1}
        aria-activedescendant={getCellProps(activeCell.row, activeCell.column).id}
        onKeyDown={handleKeyDown}
        onContextMenu={(event) => openContextMenu(event, activeCell.row)}
      >
        <div
          role="row"
          aria-rowindex={1}
          className="enablement-row enablement-heading"
          style={{ height: ROW_HEIGHT_PX }}
        >
          <div role="columnheader" {...getCellProps(-1, 0)}>
            <SelectionCheckbox label={t('grid.selectAll')} state={isAllSelected || (selectedIds.size > 0 && 'mixed')} />
          </div>
          <div role="columnheader" {...getCellProps(-1, 1)}>
            {t('grid.skill')} <Badge>{skills.length}</Badge>
          </div>
          {agents.map(({ id: agentId, name }, index) => (
            <div key={agentId} role="columnheader" title={name} {...getCellProps(-1, FIRST_AGENT_COLUMN + index)}>
              <span className="truncate">{name}</span>
            </div>
          ))}
        </div>
        <div role="rowgroup" className="enablement-rows" style={{ height: skills.length * ROW_HEIGHT_PX }}>
          {renderedRows.map((row) => {
            const skill = skills[row] as SkillSummary
            return (
              <div
                key={row}
                role="row"
                className="enablement-row"
                aria-rowindex={row + 2}
                aria-selected={selectedIds.has(skill.id)}
                style={{ top: row * ROW_HEIGHT_PX, height: ROW_HEIGHT_PX }}
                onContextMenu={(event) => openContextMenu(event, row)}
              >
                <div role="gridcell" {...getCellProps(row, 0)}>
                  <SelectionCheckbox
                    label={t('grid.select', { name: formatSkillLabel(skill) })}
                    state={selectedIds.has(skill.id)}
                  />
                </div>
                <div role="rowheader" {...getCellProps(row, 1)}>
                  <SkillNameCell skill={skill} setNames={setNamesBySkill.get(skill.id)} />
                </div>
                {cells[skill.id]?.map((state, index) => (
                  <div
                    key={agents[index]?.id}
                    role="gridcell"
                    title={findUpload(skill, agents[index]?.id ?? '') ? undefined : t(`grid.hint.${state}`)}
                    {...getCellProps(row, FIRST_AGENT_COLUMN + index)}
                  >
                    <CellLabel state={state} upload={findUpload(skill, agents[index]?.id ?? '')} />
                  </div>
                ))}
              </div>
            )
          })}
        </div>
      </div>
      {menu && <ContextMenu {...menu} onClose={() => setMenu(undefined)} />}
    </>
  )
}
