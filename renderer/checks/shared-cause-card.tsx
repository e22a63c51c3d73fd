import { BellOff } from 'lucide-react'
import { useState } from 'react'
import type { Finding } from '../../shared/checks/finding.ts'
import type { FindingGroup } from '../../shared/checks/inbox-policy.ts'
import { Button, IconButton } from '../components/button.tsx'
import { ToneIcon } from '../components/status.tsx'
import { useT } from '../translate.ts'
import { dismissFindings } from './dismiss.ts'
import { getPrimaryAction } from './finding-action.ts'
import { FindingExcerpt, MAX_LISTED_SKILLS, SecondaryActionLink, SkillLink } from './finding-card.tsx'

const ROWS_PER_PAGE = 25

function FindingRow({ finding, showMessage }: { finding: Finding; showMessage: boolean }) {
  const t = useT()
  const action = getPrimaryAction(finding, t)
  return (
    <li className="finding-row">
      <div className="stack tight">
        {finding.skillIds.map((id) => (
          <SkillLink key={id} id={id} showLocation={false} />
        ))}
        {showMessage && <p>{t(finding.message)}</p>}
        <FindingExcerpt finding={finding} />
        <SecondaryActionLink finding={finding} />
      </div>
      <Button onPress={action.run}>{t(action.label)}</Button>
    </li>
  )
}

/** One card for `findings` with the same cause. Each finding keeps its own action. */
export function SharedCauseCard({ findings }: { findings: FindingGroup }) {
  const t = useT()
  const [limit, setLimit] = useState(MAX_LISTED_SKILLS)
  const [{ severity, title, message }] = findings
  const hasSharedMessage = findings.every((finding) => t(finding.message) === t(message))
  const visibleFindings = findings.slice(0, limit)
  const hiddenCount = findings.length - visibleFindings.length
  return (
    <li className="finding">
      <ToneIcon tone={severity} />
      <div className="finding-text stack tight">
        <h3>{t(title)}</h3>
        {hasSharedMessage && <p>{t(message)}</p>}
        <ul className="finding-rows">
          {visibleFindings.map((finding) => (
            <FindingRow key={finding.key} finding={finding} showMessage={!hasSharedMessage} />
          ))}
        </ul>
        {hiddenCount > 0 && (
          <p>
            <Button variant="link" onPress={() => setLimit(limit + ROWS_PER_PAGE)}>
              {t('inbox.moreLikeThis', { count: hiddenCount })}
            </Button>
          </p>
        )}
        <p className="muted">{[...new Set(visibleFindings.map(({ advice }) => t(advice)))].join(' ')}</p>
      </div>
      <div className="finding-actions row">
        <IconButton
          icon={BellOff}
          label={t('inbox.dismissAll', { count: findings.length })}
          onPress={() => dismissFindings(findings)}
        />
      </div>
    </li>
  )
}
