import { ChevronDown, Merge, Sparkles, Split } from 'lucide-react'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { ActionMenu } from '../components/menu.tsx'
import { startImprovement } from '../improvement/actions.ts'
import { useT } from '../translate.ts'

export const openSplitDialog = async (skillId: SkillId) => (await import('./split-dialog.tsx')).showSplitDialog(skillId)

export const openMergeDialog = async (skillId: SkillId, otherSkillId?: SkillId) =>
  (await import('./merge-dialog.tsx')).showMergeDialog(skillId, otherSkillId)

export function RestructuringMenu({ skillId }: { skillId: SkillId }) {
  const t = useT()
  const actions = [
    { label: t('improvement.title'), icon: Sparkles, run: () => startImprovement(skillId) },
    { label: t('split.open'), icon: Split, run: () => openSplitDialog(skillId) },
    { label: t('merge.open'), icon: Merge, run: () => openMergeDialog(skillId) },
  ]
  return (
    <ActionMenu label={t('restructuring.menu')} actions={actions}>
      <Button variant="quiet">
        {t('restructuring.menu')}
        <ChevronDown aria-hidden />
      </Button>
    </ActionMenu>
  )
}
