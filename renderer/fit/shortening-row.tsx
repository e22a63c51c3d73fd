import { escapeBidiControls } from '../../shared/escape-invisible.ts'
import type { ShorteningCheck } from '../../shared/fit/shortening-check.ts'
import type { ShorteningCandidate } from '../../shared/ipc/fit.ts'
import { Checkbox, TextField } from '../components/fields.tsx'
import { Details } from '../components/layout.tsx'
import { Status } from '../components/status.tsx'
import { useT } from '../translate.ts'

export interface ShorteningRowState extends ShorteningCandidate {
  readonly isSelected: boolean
  /** Undefined until the tests have run on the current `after`. */
  readonly check?: ShorteningCheck
}

const STATUS_TONES = {
  passed: 'success',
  regressed: 'error',
  'no-evidence': 'info',
  'not-measured': 'warning',
} as const

function CheckStatus({ row: { check, hasTests, before, after } }: { row: ShorteningRowState }) {
  const t = useT()
  if (before === after) return <span className="muted">{t('shorten.status.unchanged')}</span>
  if (!check || (check.status === 'no-evidence' && !hasTests))
    return <Status tone="info">{t(hasTests ? 'shorten.status.untested' : 'shorten.status.noTests')}</Status>
  const { isPasted, ...values } = check
  const status = t(`shorten.status.${check.status}`, values)
  if (isPasted)
    return <Status tone={check.status === 'passed' ? 'info' : 'warning'}>{t('relay.shortening', { status })}</Status>
  return <Status tone={STATUS_TONES[check.status]}>{status}</Status>
}

interface ShorteningRowProps {
  row: ShorteningRowState
  isDisabled: boolean
  onChange(changes: Partial<ShorteningRowState>): void
}

export function ShorteningRow({ row, isDisabled, onChange }: ShorteningRowProps) {
  const t = useT()
  const name = escapeBidiControls(row.name)
  return (
    <li className="stack tight">
      <div className="row">
        <Checkbox
          isSelected={row.isSelected}
          isDisabled={isDisabled}
          onChange={(isSelected) => onChange({ isSelected })}
        >
          <strong>{name}</strong>
        </Checkbox>
        <span className="small grow">
          <CheckStatus row={row} />
        </span>
        <span className="small muted">
          {t('shorten.lengths', { before: row.before.length, after: row.after.length })}
        </span>
      </div>
      <TextField
        label={t('shorten.field', { name })}
        hideLabel
        rows={2}
        value={row.after}
        isDisabled={isDisabled}
        onChange={(after) => onChange({ after, isSelected: true, check: undefined })}
      />
      <Details label={t('shorten.current')}>{escapeBidiControls(row.before)}</Details>
    </li>
  )
}
