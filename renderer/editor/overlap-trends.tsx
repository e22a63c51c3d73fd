import { MoveRight } from 'lucide-react'
import type { OverlapTrend } from '../../shared/ipc/overlaps.ts'
import type { SkillMetadata } from '../../shared/matching/matching.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { ToneIcon, type Tone } from '../components/status.tsx'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { useSkillNameLookup } from '../library.ts'
import { useDebouncedValue } from '../components/use-debounced-value.ts'
import './overlap-trends.css'

const MAX_NAMES = 3
const TREND_TONES: readonly [OverlapTrend['trend'], Tone][] = [
  ['new', 'warning'],
  ['still', 'info'],
  ['closer', 'info'],
  ['clear', 'info'],
]

/**
 * Lists the skills whose overlap with a draft description is increasing or decreasing. The line is rendered even when
 * empty, to avoid layout shift.
 */
export function OverlapTrends({ skillId, name, description }: SkillMetadata & { skillId: SkillId }) {
  const t = useT()
  const getSkillName = useSkillNameLookup()
  const draft = { skillId, name: useDebouncedValue(name), description: useDebouncedValue(description) }
  const { data = [] } = useIpcQuery('getOverlapTrends', draft, {
    refreshOn: ['overlapsChanged'],
    keepsPreviousData: true,
  })

  return (
    <p className="overlap-trends small muted" role="status">
      {TREND_TONES.map(([trend, tone]) => {
        const skillNames = data.filter((entry) => entry.trend === trend).map((entry) => getSkillName(entry.skillId))
        const overflowLabels =
          skillNames.length > MAX_NAMES ? [t('overlaps.others', { count: skillNames.length - MAX_NAMES })] : []
        return (
          skillNames.length > 0 && (
            <span key={trend}>
              <ToneIcon tone={tone} icon={trend === 'closer' ? MoveRight : undefined} />
              {t(`overlaps.towards.${trend}`, { names: [...skillNames.slice(0, MAX_NAMES), ...overflowLabels] })}
            </span>
          )
        )
      })}
    </p>
  )
}
