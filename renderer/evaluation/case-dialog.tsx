import { Paperclip, Plus, X } from 'lucide-react'
import { useState } from 'react'
import type { OutputCase } from '../../shared/evaluation/case.ts'
import { formatCheck, parseCheck, RULE_KINDS, type Check } from '../../shared/evaluation/check.ts'
import { toErrorMessage, type Message } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button, IconButton } from '../components/button.tsx'
import { useDialogDraft } from '../components/dialog-draft.ts'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { Select, TextField } from '../components/fields.tsx'
import { Banner } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'

const EMPTY_CHECK: Check = { kind: 'judged', value: '' }

/** Edits `testCase`, or adds a case if it is undefined. */
export const openCaseDialog = (skillId: SkillId, testCase?: OutputCase) =>
  void showDialog((close) => <CaseDialog skillId={skillId} testCase={testCase} onSaved={close} />)

const isBlank = ({ kind, value }: Check) => kind !== 'valid-json' && !value.trim()
const trimCheck = (check: Check) => ({ ...check, value: check.value.trim() })
/** A rule whose value has the wrong form would silently become a sentence for the judge. */
const isMalformed = (check: Check) =>
  check.kind !== 'judged' && !isBlank(check) && parseCheck(formatCheck(trimCheck(check))).kind !== check.kind

function CaseDialog({ skillId, testCase, onSaved }: { skillId: SkillId; testCase?: OutputCase; onSaved(): void }) {
  const t = useT()
  const [draft, setDraft] = useDialogDraft(['output-case', skillId, testCase?.id], {
    prompt: testCase?.prompt ?? '',
    files: testCase?.files ?? [],
    checks: testCase?.checks.map(parseCheck) ?? [EMPTY_CHECK],
    reference: testCase?.reference ?? '',
  })
  const [error, setError] = useState<Message>()
  const [omissions, setOmissions] = useState<readonly Message[]>([])
  const { prompt, files, checks, reference } = draft
  const updateDraft = (changes: Partial<typeof draft>) => setDraft((previous) => ({ ...previous, ...changes }))
  const showError = (cause: unknown) => setError(toErrorMessage(cause))

  async function attachFiles() {
    const inputs = await invokeRequest('pickOutputInputs', {})
    const pickedFiles = inputs.map(({ name, text }) => ({ name, text }))
    setOmissions(inputs.flatMap((input) => input.omissions))
    updateDraft({ files: [...new Map([...files, ...pickedFiles].map((file) => [file.name, file])).values()] })
    setError(undefined)
  }

  async function saveCase() {
    const checkTexts = checks.filter((check) => !isBlank(check)).map((check) => formatCheck(trimCheck(check)))
    const definition = { prompt, files, checks: checkTexts, reference: reference.trim() || undefined }
    await invokeRequest('saveOutputCases', { skillId, cases: [definition], replacedCaseId: testCase?.id })
    onSaved()
  }

  return (
    <Dialog
      title={t(testCase ? 'evaluation.editCase' : 'evaluation.addCase')}
      size="medium"
      footer={
        <>
          <Button slot="close">{t('common.cancel')}</Button>
          <Button
            variant="primary"
            isDisabled={!prompt.trim() || checks.some(isMalformed)}
            onPress={() => saveCase().catch(showError)}
          >
            {t('tests.save')}
          </Button>
        </>
      }
    >
      {error && <Banner tone="error">{t(error)}</Banner>}
      <TextField
        label={t('evaluation.request')}
        hint={t('evaluation.requestHint')}
        rows={3}
        value={prompt}
        onChange={(value) => updateDraft({ prompt: value })}
        autoFocus
      />
      <div className="row wrap">
        <Button icon={Paperclip} onPress={() => attachFiles().catch(showError)}>
          {t('evaluation.attach')}
        </Button>
        {files.map((file) => (
          <span key={file.name} className="row small">
            {file.name}
            <IconButton
              icon={X}
              label={t('evaluation.removeFile', { file: file.name })}
              onPress={() => updateDraft({ files: files.filter((other) => other !== file) })}
            />
          </span>
        ))}
      </div>
      {omissions.length > 0 && <Banner tone="warning">{omissions.map((omission) => t(omission)).join(' ')}</Banner>}
      <ChecklistEditor checks={checks} onChange={(value) => updateDraft({ checks: value })} />
      <TextField
        label={t('evaluation.reference')}
        hint={t('evaluation.referenceHint')}
        rows={2}
        value={reference}
        onChange={(value) => updateDraft({ reference: value })}
      />
    </Dialog>
  )
}

function ChecklistEditor({ checks, onChange }: { checks: Check[]; onChange(checks: Check[]): void }) {
  const t = useT()
  const kinds = (['judged', ...RULE_KINDS] as const).map((value) => ({
    value,
    label: t(`evaluation.checkKind.${value}`),
  }))
  return (
    <div className="stack tight" role="group" aria-label={t('evaluation.checklist')}>
      <span className="field-label">{t('evaluation.checklist')}</span>
      {checks.map((check, index) => (
        <div key={index} className="check-editor">
          <Select
            label={t('evaluation.checkKind')}
            hideLabel
            options={kinds}
            value={check.kind}
            onChange={(kind) => onChange(checks.with(index, { ...check, kind }))}
          />
          <TextField
            label={t('evaluation.checkNumber', { index: index + 1 })}
            hideLabel
            rows={1}
            placeholder={check.kind === 'judged' ? t('evaluation.checkExample') : undefined}
            isDisabled={check.kind === 'valid-json'}
            error={isMalformed(check) ? t('evaluation.badValue') : undefined}
            value={check.value}
            onChange={(value) => onChange(checks.with(index, { ...check, value }))}
          />
          <IconButton
            icon={X}
            label={t('evaluation.removeCheck', { index: index + 1 })}
            onPress={() => onChange(checks.toSpliced(index, 1))}
          />
        </div>
      ))}
      <div className="row">
        <Button variant="quiet" icon={Plus} onPress={() => onChange([...checks, EMPTY_CHECK])}>
          {t('evaluation.addCheck')}
        </Button>
      </div>
    </div>
  )
}
