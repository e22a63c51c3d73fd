import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { Section } from '../components/layout.tsx'
import { useSkillNameLookup } from '../library.ts'
import { openSkill } from '../navigation.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import './usage.css'

export function RelatedSkillsSection({ skillId }: { skillId: SkillId }) {
  const t = useT()
  const getSkillLabel = useSkillNameLookup()
  const { callees = [], callers = [] } = useIpcQuery('getSkillCalls', { skillId }).data ?? {}
  const groups = [
    ['usage.callsOn', callees.filter(({ isRequired }) => isRequired)],
    ['usage.pointsTo', callees.filter(({ isRequired }) => !isRequired)],
    ['usage.calledBy', callers.filter(({ isRequired }) => isRequired)],
    ['usage.pointedToBy', callers.filter(({ isRequired }) => !isRequired)],
  ] as const
  if (callees.length + callers.length === 0) return null
  return (
    <Section title={t('usage.related')}>
      <dl className="skill-facts">
        {groups
          .filter(([, skills]) => skills.length > 0)
          .map(([label, skills]) => (
            <div key={label}>
              <dt className="muted">{t(label)}</dt>
              <dd className="related-skills">
                {skills.map((skill) => (
                  <Button key={skill.skillId} variant="link" onPress={() => openSkill(skill.skillId)}>
                    {getSkillLabel(skill.skillId)}
                  </Button>
                ))}
              </dd>
            </div>
          ))}
      </dl>
    </Section>
  )
}
