import { ArrowLeft, Check, Sparkles } from 'lucide-react'
import { useMemo, useState } from 'react'
import type { RewordingPrediction, Rewording, RoutingDecision } from '../../../shared/ipc/overlaps.ts'
import { toErrorMessage, type Message } from '../../../shared/messages/message.ts'
import { isDescriptionChanged } from '../../../shared/overlaps/tracked-changes.ts'
import { Button } from '../../components/button.tsx'
import { useDialogDraft } from '../../components/dialog-draft.ts'
import { Dialog } from '../../components/dialog.tsx'
import { Banner, Status } from '../../components/status.tsx'
import { invokeRequest } from '../../ipc-client.ts'
import { useSkillNameLookup } from '../../library.ts'
import { confirmModelRun } from '../../llm/confirm-model-run.tsx'
import { useModelStatus } from '../../llm/use-model.ts'
import { useT } from '../../translate.ts'
import { useIpcQuery } from '../../use-ipc-query.ts'
import { useDebouncedValue } from '../../components/use-debounced-value.ts'
import { SkillColumn, SkillColumns } from './columns.tsx'
import { PredictionCard, ResolutionNote } from './prediction-card.tsx'
import type { StepProps } from './steps.ts'
import { TrackedEditor } from './tracked-editor.tsx'

type SkillPrediction = RewordingPrediction['skills'][number] | undefined

const computeExcessLength = ({ after }: Rewording, skillPrediction: SkillPrediction) =>
  after.trim().length - (skillPrediction?.limit ?? Infinity)

function RewordingEditor({
  name,
  rewording,
  suggestedText,
  skillPrediction,
  onChange,
}: {
  name: string
  rewording: Rewording
  suggestedText?: string
  skillPrediction: SkillPrediction
  /** Without `after`, the text reverts to `suggestedText`. */
  onChange(after?: string): void
}) {
  const t = useT()
  const { before, after } = rewording
  const excessLength = computeExcessLength(rewording, skillPrediction)
  return (
    <>
      <TrackedEditor label={t('settle.descriptionOf', { name })} before={before} value={after} onChange={onChange} />
      <div className="row wrap small muted resolution-draft-footer">
        <span>
          {isDescriptionChanged(rewording) ? (
            <Button variant="link" onPress={() => onChange(before)}>
              {t('settle.leave')}
            </Button>
          ) : (
            t('settle.unchanged')
          )}
        </span>
        {after !== suggestedText && before !== suggestedText && (
          <Button variant="link" onPress={() => onChange()}>
            {t('editor.useSuggestion')}
          </Button>
        )}
        {skillPrediction?.limit && t('settle.length', { length: after.trim().length, limit: skillPrediction.limit })}
      </div>
      {excessLength > 0 && <ResolutionNote tone="error">{t('settle.tooLong', { count: excessLength })}</ResolutionNote>}
    </>
  )
}

/** Shows the suggested descriptions as tracked changes, with what saving them would affect. */
export function RewordStep({
  sides,
  decision,
  suggestedRewordings,
  onStepChange,
  onBack,
}: StepProps & { decision: RoutingDecision; suggestedRewordings: Rewording[]; onBack(): void }) {
  const t = useT()
  const hasModel = useModelStatus()?.model !== undefined
  // The draft key omits the request, so edits survive correcting the request after Back. It includes each original
  // description, so a changed description discards them.
  const [editedTexts, setEditedTexts] = useDialogDraft<Record<string, string | undefined>>(
    ['reword', decision.winner, suggestedRewordings.map(({ skillId, before }) => `${skillId} ${before}`).sort()],
    {},
  )
  const rewordings = useMemo(
    () => suggestedRewordings.map((entry) => ({ ...entry, after: editedTexts[entry.skillId] ?? entry.after })),
    [suggestedRewordings, editedTexts],
  )
  const [failure, setFailure] = useState<Message>()
  const debouncedRewordings = useDebouncedValue(rewordings)
  const prediction = useIpcQuery(
    'predictRewordingEffects',
    { decision, rewordings: debouncedRewordings },
    { refreshOn: ['libraryChanged', 'overlapsChanged'], keepsPreviousData: true },
  ).data
  const getSkillPrediction = (id: string) => prediction?.skills.find(({ skillId }) => skillId === id)
  const hasChange = rewordings.some(isDescriptionChanged)
  const isValid = rewordings.every((entry) => computeExcessLength(entry, getSkillPrediction(entry.skillId)) <= 0)
  const getSkillName = useSkillNameLookup()
  // A skill outside the group changes if one of its generated sentences would close a cycle.
  const columns = [
    ...sides,
    ...suggestedRewordings
      .filter(({ skillId }) => !sides.some((side) => side.skillId === skillId))
      .map(({ skillId, before }) => ({ skillId, name: getSkillName(skillId), description: before, ranges: [] })),
  ]
  const winner = sides.find(({ skillId }) => skillId === decision.winner)

  const createActionHandler = (action: () => Promise<void>) => () => {
    setFailure(undefined)
    return action().catch((error: unknown) => setFailure(toErrorMessage(error)))
  }
  async function generateRewordings() {
    if (!(await confirmModelRun(() => invokeRequest('estimateRewordingCost', { decision }), { canPaste: true }))) return
    const generatedRewordings = await invokeRequest('generateRewordings', { decision })
    setEditedTexts(Object.fromEntries(generatedRewordings.map(({ skillId, after }) => [skillId, after])))
  }
  async function acceptSentenceDeletion(sentence: string) {
    const nextDecision = { ...decision, deletedSentences: [...(decision.deletedSentences ?? []), sentence] }
    const nextRewordings = await invokeRequest('suggestRewordings', { decision: nextDecision })
    setEditedTexts({})
    onStepChange({ kind: 'reword', decision: nextDecision, suggestedRewordings: nextRewordings })
  }
  async function applyRewordings() {
    const preview = await invokeRequest('previewRewordings', { decision, rewordings })
    if (preview.blockingError) return setFailure(preview.blockingError)
    const result = await invokeRequest('applyChange', { changeId: preview.id })
    if (result.kind !== 'applied') return setFailure(result.message)
    onStepChange({ kind: 'applied', decision, preview, shouldVerifyOnMount: hasModel })
  }

  const footer = (
    <>
      <Button variant="quiet" icon={ArrowLeft} onPress={onBack}>
        {t('settle.back')}
      </Button>
      <span className="grow" />
      <Button icon={Sparkles} isDisabled={rewordings.length === 0} onPress={createActionHandler(generateRewordings)}>
        {t('settle.draft')}
      </Button>
      <Button
        variant="primary"
        autoFocus
        isDisabled={!hasChange || !isValid || prediction?.isHidden}
        onPress={createActionHandler(applyRewordings)}
      >
        {t(hasModel ? 'settle.applyAndCheck' : 'settle.apply')}
      </Button>
    </>
  )

  return (
    <Dialog
      size="wide"
      title={winner ? t('settle.title', { name: winner.name }) : t('settle.titleNone')}
      footer={footer}
    >
      {failure && <Banner tone="error">{t(failure)}</Banner>}
      {prediction?.isHidden && <Banner tone="warning">{t('diagnosis.rewordingUnseen')}</Banner>}
      {rewordings.length === 0 && <Banner tone="warning">{t('settle.allReadOnly')}</Banner>}
      <div>
        <p className="resolution-request">
          <span className="truncate">{decision.request}</span>
        </p>
        <SkillColumns connectorStyles={columns.map((side) => (side === winner ? 'solid' : 'none'))}>
          {columns.map((side) => {
            const { skillId, name } = side
            const rewording = rewordings.find((entry) => entry.skillId === skillId)
            const handleChange = (after?: string) => setEditedTexts((texts) => ({ ...texts, [skillId]: after }))
            const suggestedText = suggestedRewordings.find((entry) => entry.skillId === skillId)?.after
            const badge = side === winner && (
              <Status tone="success" icon={Check}>
                {t('settle.handlesIt')}
              </Status>
            )
            return (
              <SkillColumn key={skillId} side={side} isSelected={side === winner} badge={badge}>
                {rewording ? (
                  <RewordingEditor
                    name={name}
                    rewording={rewording}
                    suggestedText={suggestedText}
                    skillPrediction={getSkillPrediction(skillId)}
                    onChange={handleChange}
                  />
                ) : (
                  <>
                    <p className="resolution-description muted">{side.description}</p>
                    <ResolutionNote tone="info">{t('settle.readOnly')}</ResolutionNote>
                  </>
                )}
              </SkillColumn>
            )
          })}
        </SkillColumns>
      </div>
      {prediction && <PredictionCard prediction={prediction} onDeleteSentence={acceptSentenceDeletion} />}
    </Dialog>
  )
}
