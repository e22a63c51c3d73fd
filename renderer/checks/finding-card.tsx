import { BellOff } from 'lucide-react'
import { Fragment } from 'react'
import type { Finding } from '../../shared/checks/finding.ts'
import { isScriptLint } from '../../shared/checks/inbox-policy.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { formatSkillLabel } from '../../shared/skill/label.ts'
import { Button, IconButton } from '../components/button.tsx'
import { ToneIcon } from '../components/status.tsx'
import { useSkill } from '../library.ts'
import { openSkill } from '../navigation.ts'
import { useT } from '../translate.ts'
import { undismissFindings, dismissFindings } from './dismiss.ts'
import { getPrimaryAction, getSecondaryAction } from './finding-action.ts'
import './inbox.css'

export const MAX_LISTED_SKILLS = 4

/** `showLocation` is set for a finding with several skills, because they often have the same name. */
export function SkillLink({ id, showLocation }: { id: SkillId; showLocation: boolean }) {
  const skill = useSkill(id)
  if (!skill) return null
  return (
    <span>
      <Button variant="link" onPress={() => openSkill(id)}>
        {showLocation ? skill.name : formatSkillLabel(skill)}
      </Button>
      {showLocation && <span className="small muted"> {skill.location}</span>}
    </span>
  )
}

export function FindingExcerpt({ finding }: { finding: Finding }) {
  const t = useT()
  const { location } = finding
  if (!location?.excerpt.trim() || isScriptLint(finding)) return null
  return (
    <pre className="code finding-line">
      <span className="muted">{t('finding.line', { file: location.file, line: location.line })}</span>{' '}
      {location.excerpt}
    </pre>
  )
}

export function SecondaryActionLink({ finding }: { finding: Finding }) {
  const t = useT()
  const action = getSecondaryAction(finding)
  if (!action) return null
  return (
    <Button variant="link" onPress={action.run}>
      {t(action.label)}
    </Button>
  )
}

interface FindingCardProps {
  finding: Finding
  /** The skill whose page contains the card. Its link is omitted. */
  currentSkillId?: SkillId
  isDismissed?: boolean
}

export function FindingCard({ finding, currentSkillId, isDismissed }: FindingCardProps) {
  const t = useT()
  const { severity, skillIds } = finding
  const hasMultipleSkills = skillIds.length > 1
  const linkedSkillIds = skillIds.filter((id) => id !== currentSkillId).slice(0, MAX_LISTED_SKILLS)
  const links = linkedSkillIds.map((id) => <SkillLink key={id} id={id} showLocation={hasMultipleSkills} />)
  const skill = useSkill(skillIds[0] ?? '')
  const isManaged = skill?.readOnly && !hasMultipleSkills
  const primaryAction = getPrimaryAction(finding, t)

  return (
    <li className="finding">
      <ToneIcon tone={severity} />
      <div className="finding-text stack tight">
        <h3>
          {!hasMultipleSkills && links.map((link) => <Fragment key={link.key}>{link} · </Fragment>)}
          {t(finding.title)}
        </h3>
        <p>{t(finding.message)}</p>
        {hasMultipleSkills && links}
        <FindingExcerpt finding={finding} />
        <p className="muted">
          {t(finding.advice)}{' '}
          {isManaged && !finding.repair && t(skill.isAccountCopy ? 'chat.readOnly' : 'editor.readOnly')}
          {!isDismissed && <SecondaryActionLink finding={finding} />}
        </p>
      </div>
      <div className="finding-actions row">
        {isDismissed ? (
          <Button onPress={() => undismissFindings([finding])}>{t('finding.bringBack')}</Button>
        ) : (
          <>
            <Button onPress={primaryAction.run}>{t(primaryAction.label)}</Button>
            <IconButton icon={BellOff} label={t('finding.dismiss')} onPress={() => dismissFindings([finding])} />
          </>
        )}
      </div>
    </li>
  )
}
