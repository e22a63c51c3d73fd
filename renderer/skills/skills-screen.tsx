import { MousePointerClick } from 'lucide-react'
import { useEffect } from 'react'
import { SkillDraftList } from '../authoring/draft-list.tsx'
import { EmptyState } from '../components/layout.tsx'
import { useLibrary, useSkill } from '../library.ts'
import { useNavigation } from '../navigation.ts'
import { useT } from '../translate.ts'
import { EmptyLibrary } from '../onboarding/empty-library.tsx'
import { preloadTabs, SkillDetail } from './skill-detail.tsx'
import { SkillList } from './skill-list.tsx'
import './skills.css'

export function SkillsScreen() {
  const t = useT()
  const isEmpty = useLibrary((view) => view.skills.size === 0)
  const skill = useSkill(useNavigation((navigation) => navigation.skillId))
  useEffect(preloadTabs, [])
  if (isEmpty)
    return (
      <>
        <SkillDraftList />
        <EmptyLibrary />
      </>
    )
  return (
    <div className="skills-screen">
      <SkillList />
      {skill ? (
        <SkillDetail skill={skill} />
      ) : (
        <EmptyState icon={MousePointerClick} title={t('skills.choose')}>
          {t('skills.chooseHint')}
        </EmptyState>
      )}
    </div>
  )
}
