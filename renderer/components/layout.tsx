import { ChevronRight, CircleAlert, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { useT } from '../translate.ts'
import type { IpcQueryResult } from '../use-ipc-query.ts'
import { Button } from './button.tsx'
import './layout.css'

interface TitledContainerProps {
  title: string
  subtitle?: ReactNode
  actions?: ReactNode
  children?: ReactNode
}

/** The layout of a screen: one scrolling column or, if `fill` is set, a body that takes all available space. */
export function Page({ title, subtitle, actions, fill, children }: TitledContainerProps & { fill?: boolean }) {
  return (
    <div className={fill ? 'page page-fill' : 'page page-column'}>
      <header className="page-header">
        <div className="grow">
          <h1>{title}</h1>
          {subtitle && <p className="muted">{subtitle}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      <div className="page-body">{children}</div>
    </div>
  )
}

export function Section({ title, subtitle, actions, children }: TitledContainerProps) {
  return (
    <section className="stack section" aria-label={title}>
      <div className="row">
        <div className="grow">
          <h2>{title}</h2>
          {subtitle && <p className="muted">{subtitle}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  )
}

/** Explains why a view is empty and shows the next action. */
export function EmptyState({
  icon: Icon,
  title,
  actions,
  children,
}: Omit<TitledContainerProps, 'subtitle'> & { icon: LucideIcon }) {
  return (
    <div className="empty-state">
      <span className="empty-state-icon">
        <Icon aria-hidden />
      </span>
      <h2>{title}</h2>
      {children && <p className="muted">{children}</p>}
      {actions && <div className="row wrap">{actions}</div>}
    </div>
  )
}

/** A collapsible section. Technical terms in the UI text belong here. */
export function Details({ label, children }: { label?: string; children: ReactNode }) {
  const t = useT()
  return (
    <details className="details">
      <summary>
        <ChevronRight aria-hidden />
        {label ?? t('common.details')}
      </summary>
      <div className="stack">{children}</div>
    </details>
  )
}

export function LoadingIndicator({ label }: { label?: string }) {
  const t = useT()
  return (
    <p className="loading muted" role="status">
      {label ?? t('common.loading')}
    </p>
  )
}

/** Renders the loading and error states of a `useIpcQuery` result, or `children` once `query.data` is defined. */
export function QueryResultView<Value>({
  query,
  children,
}: {
  query: IpcQueryResult<Value>
  children: (data: Value) => ReactNode
}) {
  const t = useT()
  if (query.data !== undefined) return children(query.data)
  if (!query.error) return <LoadingIndicator />
  return (
    <EmptyState
      icon={CircleAlert}
      title={t('common.couldNotLoad')}
      actions={<Button onPress={query.reload}>{t('common.tryAgain')}</Button>}
    >
      {t(query.error)}
    </EmptyState>
  )
}
