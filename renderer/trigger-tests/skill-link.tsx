import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { useSkillLabel } from '../library.ts'
import { resolveOverlap } from '../overlaps/resolve-overlap.ts'
import { openSkill } from '../navigation.ts'
import { useT } from '../translate.ts'

/** A link, labeled with the skill's name, to its Tests tab. */
export function SkillLink({ skillId }: { skillId: SkillId }) {
  const label = useSkillLabel(skillId)
  return (
    <Button variant="link" onPress={() => openSkill(skillId, 'tests')}>
      {label}
    </Button>
  )
}

/** Renders only if `expectedSkillId` and `selectedSkillId` are both defined and differ. */
export function ResolveOverlapLink({
  request,
  expectedSkillId,
  selectedSkillId,
}: {
  request: string
  expectedSkillId?: SkillId
  selectedSkillId?: SkillId
}) {
  const t = useT()
  if (!expectedSkillId || !selectedSkillId || expectedSkillId === selectedSkillId) return null
  return (
    <Button
      variant="link"
      onPress={() =>
        void resolveOverlap([expectedSkillId, selectedSkillId], {
          request,
          winner: expectedSkillId,
          losers: [selectedSkillId],
        })
      }
    >
      {t('overlaps.sortOut')}
    </Button>
  )
}
