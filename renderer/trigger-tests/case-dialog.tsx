import { useState } from 'react'
import { toErrorMessage, type Message } from '../../shared/messages/message.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { CASE_KINDS, type TestCase, type CaseKind } from '../../shared/trigger-tests/suite.ts'
import { formatSkillLabel } from '../../shared/skill/label.ts'
import { Button } from '../components/button.tsx'
import { useDialogDraft } from '../components/dialog-draft.ts'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { SegmentedControl, TextField } from '../components/fields.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary } from '../library.ts'
import { SuggestField } from '../llm/suggest-field.tsx'
import { useT } from '../translate.ts'
import { showCasesAddedToast } from './case-transfer.tsx'

type InitialCase = Partial<TestCase> & { skillId: SkillId }

/** Edits the test case `initialCase.id`, or adds a list of test cases if `id` is undefined. */
export const openCaseDialog = (initialCase: InitialCase) =>
  showDialog((close) => <CaseDialog initialCase={initialCase} onSaved={close} />)

function CaseDialog({
  initialCase: { id, skillId, ...initialCase },
  onSaved,
}: {
  initialCase: InitialCase
  onSaved(): void
}) {
  const t = useT()
  const skills = useLibrary((view) => view.skills)
  const draftKey = ['case', skillId, id, initialCase.kind, initialCase.query]
  const [text, setText] = useDialogDraft([...draftKey, 'text'], initialCase.query ?? '')
  const [kind, setKind] = useDialogDraft<CaseKind>([...draftKey, 'kind'], initialCase.kind ?? 'trigger')
  const [otherSkillName, setOtherSkillName] = useDialogDraft(
    [...draftKey, 'other'],
    formatSkillLabel(skills.get(initialCase.other ?? '') ?? { name: '' }),
  )
  const [failure, setFailure] = useState<Message>()
  const otherSkills = [...skills.values()].filter((skill) => skill.id !== skillId && skill.hasFile)
  const otherSkillId =
    kind === 'other' ? otherSkills.find((skill) => formatSkillLabel(skill) === otherSkillName.trim())?.id : undefined

  async function saveCases() {
    try {
      if (id)
        await invokeRequest('addCases', { skillId, cases: [{ query: text, kind, other: otherSkillId }], replacing: id })
      else showCasesAddedToast(await invokeRequest('pasteCases', { skillId, text, kind, other: otherSkillId }))
      onSaved()
    } catch (error) {
      setFailure(toErrorMessage(error))
    }
  }

  return (
    <Dialog
      title={t(id ? 'tests.editCase' : 'tests.addList')}
      size="medium"
      footer={
        <>
          <Button slot="close">{t('common.cancel')}</Button>
          <Button
            variant="primary"
            isDisabled={!text.trim() || (kind === 'other' && !otherSkillId)}
            onPress={saveCases}
          >
            {t(id ? 'tests.save' : 'tests.add')}
          </Button>
        </>
      }
    >
      <TextField
        label={t(id ? 'tests.request' : 'tests.requests')}
        hint={id ? undefined : t('tests.pasteHint')}
        error={failure && t(failure)}
        rows={id ? 3 : 7}
        value={text}
        onChange={setText}
        autoFocus
      />
      <div className="row">
        <SegmentedControl<CaseKind>
          label={t('tests.expectation')}
          options={CASE_KINDS.map((value) => ({ value, label: t(`tests.kind.${value}`) }))}
          value={kind}
          onChange={setKind}
        />
      </div>
      {kind === 'other' && (
        <SuggestField
          label={t('tests.whichSkill')}
          value={otherSkillName}
          onChange={setOtherSkillName}
          suggestions={[...new Set(otherSkills.map(formatSkillLabel))].sort()}
        />
      )}
    </Dialog>
  )
}
