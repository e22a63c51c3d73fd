import { useState } from 'react'
import type { UnusedSkills } from '../../shared/ipc/usage.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { Checkbox } from '../components/fields.tsx'
import { usePagination } from '../components/use-pagination.tsx'
import { Badge } from '../components/status.tsx'
import { useSkillNameLookup } from '../library.ts'
import { useT } from '../translate.ts'
import './usage.css'

interface UnusedSkillsDialogProps {
  agentName: string
  unusedSkills: UnusedSkills
  onClose(selectedIds: SkillId[]): void
}

export function UnusedSkillsDialog({
  agentName,
  unusedSkills: { skills, activeDays },
  onClose,
}: UnusedSkillsDialogProps) {
  const t = useT()
  const getSkillLabel = useSkillNameLookup()
  const allSkillIds = skills.map(({ skillId }) => skillId)
  const [selectedIds, setSelectedIds] = useState(allSkillIds)
  const [visibleSkills, showMoreButton] = usePagination(skills)
  const footer = (
    <>
      <Button slot="close">{t('common.cancel')}</Button>
      <Button variant="primary" isDisabled={selectedIds.length === 0} onPress={() => onClose(selectedIds)}>
        {t('usage.unused.next', { count: selectedIds.length })}
      </Button>
    </>
  )
  return (
    <Dialog title={t('usage.unused.title', { agent: agentName })} size="medium" footer={footer}>
      <p>{t('usage.unused.intro', { agent: agentName, days: activeDays })}</p>
      <Checkbox
        isSelected={selectedIds.length === allSkillIds.length}
        onChange={(isSelected) => setSelectedIds(isSelected ? allSkillIds : [])}
      >
        {t('usage.unused.all')}
      </Checkbox>
      <ul className="rows unused-skills">
        {visibleSkills.map(({ skillId, isTruncated }) => (
          <li key={skillId} className="row">
            <Checkbox
              isSelected={selectedIds.includes(skillId)}
              onChange={(isSelected) =>
                setSelectedIds(isSelected ? [...selectedIds, skillId] : selectedIds.filter((id) => id !== skillId))
              }
            >
              {getSkillLabel(skillId)}
            </Checkbox>
            {isTruncated && <Badge>{t('usage.unused.cut')}</Badge>}
          </li>
        ))}
      </ul>
      {showMoreButton}
      {skills.some(({ isTruncated }) => isTruncated) && (
        <p className="small muted">{t('usage.unused.cutHint', { agent: agentName })}</p>
      )}
    </Dialog>
  )
}
