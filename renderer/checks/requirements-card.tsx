import { BellOff } from 'lucide-react'
import type { Finding } from '../../shared/checks/finding.ts'
import { groupRequirements, type Requirement } from '../../shared/checks/requirements.ts'
import { createMessage } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button, IconButton } from '../components/button.tsx'
import { ToneIcon } from '../components/status.tsx'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'
import { copyAgentRequest } from './copy-request.ts'
import { dismissFindings } from './dismiss.ts'
import { MAX_LISTED_SKILLS, SkillLink } from './finding-card.tsx'

const describeRequirement = ({ purpose, name }: Requirement) =>
  createMessage(`requirement.purpose.${purpose}`, { name })

interface RequirementsCardProps {
  findings: readonly Finding[]
  /** The skill whose page contains the card. Its link is omitted. */
  currentSkillId?: SkillId
}

/** One card for all the missing software in `findings`, which names each piece once. */
export function RequirementsCard({ findings, currentSkillId }: RequirementsCardProps) {
  const t = useT()
  const skills = useLibrary((view) => view.skills)
  const getLocation = (id: SkillId) => skills.get(id)?.location ?? id
  const requirements = groupRequirements(findings).map((requirement) => ({
    ...requirement,
    skillIds: requirement.skillIds.toSorted((a, b) => getLocation(a).localeCompare(getLocation(b))),
  }))
  if (requirements.length === 0) return null

  function copyRequest() {
    const items = requirements.map((requirement) =>
      t('requirement.request.item', {
        need: describeRequirement(requirement),
        // Quoted, because a directory name is third-party text inside a prompt.
        skills: requirement.skillIds.map((id) => JSON.stringify(getLocation(id))),
      }),
    )
    return copyAgentRequest([t('requirement.request'), ...items].join('\n'))
  }

  return (
    <li className="finding">
      <ToneIcon tone="warning" />
      <div className="finding-text stack tight">
        <h3>{t('requirement.title')}</h3>
        {requirements.map((requirement) => {
          const skillIds = requirement.skillIds.filter((id) => id !== currentSkillId)
          const hiddenCount = skillIds.length - MAX_LISTED_SKILLS
          return (
            <p key={requirement.name} className="requirement">
              <span>{t(describeRequirement(requirement))}</span>
              {skillIds.slice(0, MAX_LISTED_SKILLS).map((id) => (
                <SkillLink key={id} id={id} showLocation={false} />
              ))}
              {hiddenCount > 0 && <span className="muted">{t('requirement.moreSkills', { count: hiddenCount })}</span>}
            </p>
          )
        })}
        <p className="muted">{t('requirement.advice')}</p>
      </div>
      <div className="finding-actions row">
        <Button onPress={copyRequest}>{t('finding.copyRequest')}</Button>
        <IconButton icon={BellOff} label={t('finding.dismiss')} onPress={() => dismissFindings(findings)} />
      </div>
    </li>
  )
}
