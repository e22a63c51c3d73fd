import { useState } from 'react'
import { escapeBidiControls } from '../../shared/escape-invisible.ts'
import type { FitSkillView } from '../../shared/ipc/fit.ts'
import { formatSkillLabel } from '../../shared/skill/label.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Checkbox, SearchField } from '../components/fields.tsx'
import { usePagination } from '../components/use-pagination.tsx'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'

interface PinListProps {
  skills: readonly FitSkillView[]
  pinnedIds: readonly SkillId[]
  onChange(pinnedIds: SkillId[]): void
}

export function PinList({ skills, pinnedIds, onChange }: PinListProps) {
  const t = useT()
  const summaries = useLibrary((view) => view.skills)
  const [search, setSearch] = useState('')
  // The initial pins are sorted first. Later ones keep their position, so that a row never moves under the pointer.
  const [initialIds] = useState(() => new Set(pinnedIds))
  const matches = skills
    .filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()))
    .sort((a, b) => Number(initialIds.has(b.skillId)) - Number(initialIds.has(a.skillId)))
  const [visibleSkills, showMoreButton] = usePagination(matches)
  return (
    <section className="stack tight" aria-label={t('fit.pins')}>
      <div className="row">
        <h3 className="grow">{t('fit.pins')}</h3>
        {pinnedIds.length > 0 && (
          <span className="small muted">{t('fit.pins.count', { count: pinnedIds.length })}</span>
        )}
      </div>
      <p className="small muted">{t('fit.pins.hint')}</p>
      <SearchField label={t('agents.search')} value={search} onChange={setSearch} />
      <ul className="rows fit-pins">
        {visibleSkills.map(({ skillId, name, shown }) => (
          <li key={skillId} className="row">
            <Checkbox
              isSelected={pinnedIds.includes(skillId)}
              onChange={(isSelected) =>
                onChange(isSelected ? [...pinnedIds, skillId] : pinnedIds.filter((id) => id !== skillId))
              }
            >
              {formatSkillLabel({ name: escapeBidiControls(name), qualifier: summaries.get(skillId)?.qualifier })}
            </Checkbox>
            <span className={`small ${shown === 'full' ? 'muted' : 'tone-warning'}`}>
              {t(shown === 'omitted' ? 'fit.shown.omitted' : `agents.shown.${shown}`)}
            </span>
          </li>
        ))}
        {matches.length === 0 && <li className="muted">{t('agents.noMatch')}</li>}
        {showMoreButton && <li>{showMoreButton}</li>}
      </ul>
    </section>
  )
}
