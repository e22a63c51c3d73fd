import { useEffect, useMemo, useRef, type ReactNode } from 'react'
import { findFormFieldSpan, type SkillForm, type FormField } from '../../shared/editor/form.ts'
import { validateSkillName } from '../../shared/editor/names.ts'
import { formatExclusions, joinDescription } from '../../shared/editor/when-not.ts'
import {
  RECOMMENDED_MAX_BODY_LINES,
  MAX_DESCRIPTION_CHARACTERS,
  MAX_NAME_CHARACTERS,
} from '../../shared/skill/limits.ts'
import { detectLineEnding, getLineNumber } from '../../shared/skill/lines.ts'
import type { Span } from '../../shared/skill/text-edit.ts'
import { escapeBidiControls } from '../../shared/escape-invisible.ts'
import { Button } from '../components/button.tsx'
import { TextField } from '../components/fields.tsx'
import { Status } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { OverlapTrends } from './overlap-trends.tsx'
import { useT } from '../translate.ts'
import { CodeEditor } from './code-editor.tsx'
import { toEditorDiagnostics } from './findings.tsx'
import type { EditorSession } from './session.ts'
import { useSessionState } from './use-session.ts'

export type FormCursor = Span & { field: FormField }

interface FieldProps {
  session: EditorSession
  form: SkillForm
  cursor?: FormCursor
}

/** Validates the form's name only if it differs from `savedName`. The lint rules report an invalid saved name. */
export const validateChangedName = ({ name }: SkillForm, savedName: string) =>
  escapeBidiControls(name.trim()) === savedName ? undefined : validateSkillName(name.trim())

function LengthCounter({ unit, count, limit }: { unit: 'characters' | 'lines'; count: number; limit: number }) {
  const t = useT()
  const label = t(`editor.count.${unit}`, { used: count.toLocaleString('en'), limit: limit.toLocaleString('en') })
  if (count <= limit) return <span className="small muted">{label}</span>
  return <Status tone={unit === 'lines' ? 'tip' : 'error'}>{label}</Status>
}

function FieldHeading({ label, children }: { label: string; children?: ReactNode }) {
  return (
    <div className="row editor-heading">
      <span className="field-label grow" aria-hidden>
        {label}
      </span>
      {children}
    </div>
  )
}

function NameField({ session, form, cursor }: FieldProps) {
  const t = useT()
  const { id, name: savedName, readOnly } = session.skill
  const directoryName = useSessionState(session, (state) => state.openedFile?.directoryName)
  const containerRef = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (cursor?.field === 'name') containerRef.current?.querySelector('input')?.focus()
  }, [cursor])
  const name = form.name.trim()
  const nameError = validateChangedName(form, savedName)
  const applySuggestedName = async () =>
    session.editForm({ name: await invokeRequest('suggestName', { title: name, skillId: id }) })
  return (
    <div ref={containerRef} className="field">
      <FieldHeading label={t('editor.name')}>
        {nameError && name && (
          <Button variant="link" onPress={applySuggestedName}>
            {t('editor.name.tidy')}
          </Button>
        )}
        <LengthCounter unit="characters" count={name.length} limit={MAX_NAME_CHARACTERS} />
      </FieldHeading>
      <TextField
        label={t('editor.name')}
        hideLabel
        value={form.name}
        maxLength={1_000}
        isReadOnly={readOnly}
        error={nameError && t(nameError)}
        hint={
          !nameError && escapeBidiControls(name) !== savedName && name !== directoryName && t('editor.name.movesFolder')
        }
        onChange={(name) => session.editForm({ name })}
      />
    </div>
  )
}

function FormTextEditor({ session, form, cursor, field }: FieldProps & { field: Exclude<FormField, 'name'> }) {
  const t = useT()
  const checkResult = useSessionState(session, (state) => state.checkResult)
  const diagnostics = useMemo(
    () =>
      toEditorDiagnostics(session, checkResult.findings, t, (span) => {
        const formSpan = checkResult.form && findFormFieldSpan(checkResult.form, span)
        return formSpan?.field === field ? formSpan : undefined
      }),
    [session, checkResult, t, field],
  )
  return (
    <CodeEditor
      id={`${session.skill.id} ${field}`}
      label={t(`editor.${field}`)}
      placeholderText={t(`editor.${field}.example`)}
      syntax={field === 'body' ? 'prose' : 'sentence'}
      isReadOnly={session.skill.readOnly}
      value={form[field]}
      defaultLineEnding={field === 'body' ? detectLineEnding(form.head) : undefined}
      onChange={(value) => session.editForm({ [field]: value })}
      diagnostics={diagnostics}
      cursor={cursor?.field === field ? cursor : undefined}
    />
  )
}

export function FormView(props: FieldProps) {
  const t = useT()
  const { session, form } = props
  const description = joinDescription(form)
  const exclusions = formatExclusions(form)
  const lineCount = form.body ? getLineNumber(form.body, form.body.length - 1) : 0
  return (
    <div className="pane editor-form">
      <NameField {...props} />
      <div className="field">
        <FieldHeading label={t('editor.when')}>
          <LengthCounter unit="characters" count={description.length} limit={MAX_DESCRIPTION_CHARACTERS} />
        </FieldHeading>
        <FormTextEditor {...props} field="when" />
      </div>
      <div className="field">
        <FieldHeading label={t('editor.whenNot')} />
        <FormTextEditor {...props} field="whenNot" />
        <p className="small muted">
          {exclusions === form.whenNot.trim()
            ? t('editor.description.hint')
            : t('editor.whenNot.reads', { exclusions })}
        </p>
        <OverlapTrends skillId={session.skill.id} name={form.name} description={description} />
      </div>
      <div className="field">
        <FieldHeading label={t('editor.body')}>
          <LengthCounter unit="lines" count={lineCount} limit={RECOMMENDED_MAX_BODY_LINES} />
        </FieldHeading>
        <FormTextEditor {...props} field="body" />
      </div>
    </div>
  )
}
