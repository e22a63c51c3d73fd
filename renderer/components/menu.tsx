import { Ellipsis, type LucideIcon } from 'lucide-react'
import { useRef, type ReactNode } from 'react'
import { Menu, MenuItem, MenuTrigger, Popover, type MenuProps } from 'react-aria-components'
import { Button } from './button.tsx'
import './fields.css'

export interface MenuAction {
  label: string
  icon?: LucideIcon
  isDisabled?: boolean
  run(): unknown
}

function MenuActionList({
  label,
  actions,
  ...props
}: { label: string; actions: readonly MenuAction[] } & Pick<MenuProps<object>, 'onClose' | 'autoFocus'>) {
  return (
    <Menu {...props} aria-label={label}>
      {actions.map(({ label, icon: Icon, isDisabled, run }) => (
        <MenuItem
          key={label}
          className="popover-item"
          textValue={label}
          isDisabled={isDisabled}
          onAction={() => void run()}
        >
          {Icon && <Icon aria-hidden className="muted" />}
          {label}
        </MenuItem>
      ))}
    </Menu>
  )
}

export interface ContextMenuProps {
  label: string
  actions: readonly MenuAction[]
  /** In viewport pixels. */
  anchorPoint: { left: number; top: number }
  onClose(): void
}

export function ContextMenu({ anchorPoint, onClose, ...props }: ContextMenuProps) {
  const anchorRef = useRef<HTMLSpanElement>(null)
  return (
    <>
      <span ref={anchorRef} style={{ position: 'fixed', ...anchorPoint }} />
      <Popover
        className="popover"
        triggerRef={anchorRef}
        placement="bottom start"
        offset={0}
        isOpen
        onOpenChange={onClose}
        aria-label={props.label}
      >
        <MenuActionList {...props} onClose={onClose} autoFocus />
      </Popover>
    </>
  )
}

/** A menu whose trigger is `children`, which must be a `Button`. The default trigger is a "…" button. */
export function ActionMenu({
  label,
  actions,
  children,
}: {
  label: string
  actions: readonly MenuAction[]
  children?: ReactNode
}) {
  return (
    <MenuTrigger>
      {children ?? <Button variant="quiet" icon={Ellipsis} aria-label={label} />}
      <Popover className="popover" placement="bottom end" offset={4}>
        <MenuActionList label={label} actions={actions} />
      </Popover>
    </MenuTrigger>
  )
}
