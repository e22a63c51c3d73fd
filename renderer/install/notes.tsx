import { ShieldAlert, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Finding } from '../../shared/checks/finding.ts'
import { ToneIcon, type Tone } from '../components/status.tsx'
import { useT } from '../translate.ts'

export function Note({ tone, icon, children }: { tone: Tone; icon?: LucideIcon; children: ReactNode }) {
  return (
    <div className="install-note">
      <ToneIcon tone={tone} icon={icon} />
      <div className="grow stack tight">{children}</div>
    </div>
  )
}

/** Lists the findings of a skill that is not installed yet, so there are no fix or dismiss actions. */
export function FindingNotes({ dangers, findings }: { dangers: readonly Finding[]; findings: readonly Finding[] }) {
  const t = useT()
  return [...dangers, ...findings].map((finding) => {
    const { key, severity, title, message, location, fix } = finding
    const isSecurityFinding = dangers.includes(finding)
    return (
      <Note key={key} tone={severity} icon={isSecurityFinding ? ShieldAlert : undefined}>
        <strong>{t(title)}</strong>
        <p>
          {t(message)} {fix === 'automatic' && <span className="muted">{t('add.fixable')}</span>}
        </p>
        {location?.excerpt.trim() && (
          <pre className="code">
            <span className="muted">{t('finding.line', { file: location.file, line: location.line })}</span>{' '}
            {location.excerpt}
          </pre>
        )}
      </Note>
    )
  })
}
