import { Layers } from 'lucide-react'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Badge } from '../components/status.tsx'
import { getSetNamesBySkill, useLabels } from '../labels.ts'

/** Shows the sets that contain a skill. */
export function SkillLabels({ skillId }: { skillId: SkillId }) {
  const names = getSetNamesBySkill(useLabels()).get(skillId)
  if (!names) return null
  return (
    <div className="row wrap">
      {names.map((name) => (
        <Badge key={name} icon={Layers}>
          {name}
        </Badge>
      ))}
    </div>
  )
}
