import type { LucideIcon } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import {
  Button as AriaButton,
  Tooltip,
  TooltipTrigger,
  type ButtonProps as AriaButtonProps,
} from 'react-aria-components'
import './button.css'

export interface ButtonProps extends Omit<AriaButtonProps, 'children' | 'className' | 'onPress'> {
  variant?: 'primary' | 'secondary' | 'quiet' | 'danger' | 'link'
  icon?: LucideIcon
  children?: ReactNode
  /** If this returns a promise, the button ignores further presses until the promise settles. */
  onPress?: () => unknown
}

export function Button({ variant = 'secondary', icon: Icon, children, onPress, isPending, ...props }: ButtonProps) {
  const [isBusy, setBusy] = useState(false)
  function handlePress() {
    const result = onPress?.()
    if (!(result instanceof Promise)) return
    setBusy(true)
    void result.finally(() => setBusy(false))
  }
  const className = `button button-${variant}${children === undefined ? ' button-icon' : ''}`
  return (
    <AriaButton {...props} className={className} isPending={isPending || isBusy} onPress={handlePress}>
      {Icon && <Icon aria-hidden />}
      {children}
    </AriaButton>
  )
}

export function IconButton({ label, ...props }: Omit<ButtonProps, 'children'> & { label: string; icon: LucideIcon }) {
  return (
    <TooltipTrigger delay={500}>
      <Button variant="quiet" aria-label={label} {...props} />
      <Tooltip className="tooltip" offset={6}>
        {label}
      </Tooltip>
    </TooltipTrigger>
  )
}
