import { useState } from 'react'
import type { AgentView } from '../../shared/ipc/agents.ts'
import { useT } from '../translate.ts'

export function BudgetBar({ view: { bar, budget, budgetText } }: { view: AgentView }) {
  const t = useT()
  const [hoveredLabel, setHoveredLabel] = useState<string>()
  const slices = bar.flatMap(({ kind, slices }) => slices.map((slice) => ({ kind, ...slice })))
  return (
    <div className="stack tight">
      <div className="row">
        <h2>{t(budget.limit === undefined ? 'agents.bar.titleUnlimited' : 'agents.bar.title')}</h2>
        <span className="grow truncate small muted budget-pointed">{hoveredLabel}</span>
      </div>
      <p className="muted">{t(budgetText)}</p>
      <div
        className="budget-bar"
        role="img"
        aria-label={t(budgetText)}
        onPointerLeave={() => setHoveredLabel(undefined)}
      >
        {slices.map(({ kind, label, share }, index) => (
          <span
            key={index}
            className={`budget-${kind}`}
            style={{ width: `${share * 100}%` }}
            onPointerEnter={() => setHoveredLabel(t(label))}
          />
        ))}
      </div>
      <ul className="budget-legend small">
        {bar.map(({ kind, count, share }) => (
          <li key={kind}>
            <span className={`budget-${kind}`} />
            {t(`agents.bar.${kind}`, { count })}
            <span className="muted">{Math.round(100 * share)}%</span>
          </li>
        ))}
      </ul>
      {bar.some(({ kind }) => kind === 'cut') && <p className="small muted">{t('fit.bar.lost.hint')}</p>}
    </div>
  )
}
