import { Lock } from 'lucide-react'
import type { ReactNode } from 'react'
import type { OverlapGroupMember } from '../../../shared/ipc/overlaps.ts'
import { Badge } from '../../components/status.tsx'
import { useSkill } from '../../library.ts'
import { useT } from '../../translate.ts'

/** `connectorStyles` has one entry per column: the style of the line drawn to it from the request above. */
export function SkillColumns({
  connectorStyles,
  children,
}: {
  connectorStyles?: readonly ('dashed' | 'solid' | 'none')[]
  children: ReactNode
}) {
  return (
    <div>
      {connectorStyles && (
        <svg className="resolution-lines" viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden>
          {connectorStyles.map((connectorStyle, i) => {
            const x = (100 * (i + 0.5)) / connectorStyles.length
            return (
              connectorStyle !== 'none' && <path key={i} className={connectorStyle} d={`M50 0C50 8 ${x} 2 ${x} 10`} />
            )
          })}
        </svg>
      )}
      <div className="resolution-columns">{children}</div>
    </div>
  )
}

interface SkillColumnProps {
  side: OverlapGroupMember
  badge?: ReactNode
  isSelected?: boolean
  children: ReactNode
}

export function SkillColumn({ side, badge, isSelected, children }: SkillColumnProps) {
  const t = useT()
  const skill = useSkill(side.skillId)
  return (
    <section className={`resolution-column card${isSelected ? ' resolution-chosen' : ''}`} aria-label={side.name}>
      <div>
        <div className="row wrap">
          <h3 className="resolution-name">{side.name}</h3>
          {skill?.readOnly && <Badge icon={Lock}>{t('skill.readOnly')}</Badge>}
          {badge}
        </div>
        <p className="small muted truncate" title={skill?.location}>
          {skill?.origin === 'examples' ? t('origin.examples') : skill?.location}
        </p>
      </div>
      {children}
    </section>
  )
}

export function HighlightedDescription({ side: { description, ranges } }: { side: OverlapGroupMember }) {
  const t = useT()
  return (
    <p className="resolution-description">
      {ranges.flatMap(({ from, to }, i) => [
        description.slice(ranges[i - 1]?.to ?? 0, from),
        <mark key={from}>{description.slice(from, to)}</mark>,
      ])}
      {description.slice(ranges.at(-1)?.to ?? 0) || (!description && t('skill.noDescription'))}
    </p>
  )
}
