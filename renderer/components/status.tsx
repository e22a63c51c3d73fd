import { CircleCheck, CircleX, Info, Lightbulb, TriangleAlert, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { ProgressBar } from 'react-aria-components'
import './status.css'

export type Tone = 'error' | 'warning' | 'success' | 'info' | 'tip'

const ICONS: Record<Tone, LucideIcon> = {
  error: CircleX,
  warning: TriangleAlert,
  success: CircleCheck,
  info: Info,
  tip: Lightbulb,
}

export function ToneIcon({ tone, icon: Icon = ICONS[tone] }: { tone: Tone; icon?: LucideIcon }) {
  return <Icon aria-hidden className={`tone-${tone}`} />
}

/** An icon with a text label, so that color is never the only indicator. */
export function Status({ tone, icon, children }: { tone: Tone; icon?: LucideIcon; children: ReactNode }) {
  return (
    <span className={`status tone-${tone}`}>
      <ToneIcon tone={tone} icon={icon} />
      {children}
    </span>
  )
}

export function Badge({ icon: Icon, children }: { icon?: LucideIcon; children: ReactNode }) {
  return (
    <span className="badge">
      {Icon && <Icon aria-hidden />}
      {children}
    </span>
  )
}

export function Banner({ tone, actions, children }: { tone: Tone; actions?: ReactNode; children: ReactNode }) {
  return (
    <div className={`banner banner-${tone}`} role={tone === 'error' ? 'alert' : 'status'}>
      <ToneIcon tone={tone} />
      <div className="grow">{children}</div>
      {actions && <div className="row">{actions}</div>}
    </div>
  )
}

export function Progress({ label, completed, total }: { label: string; completed: number; total: number }) {
  return (
    <ProgressBar className="progress" aria-label={label} value={completed} maxValue={Math.max(total, 1)}>
      {({ percentage }) => <div style={{ width: `${percentage}%` }} />}
    </ProgressBar>
  )
}
