import { useState } from 'react'
import type { SkillId } from '../../shared/skill/skill.ts'
import { CASE_KINDS, type CaseDraft } from '../../shared/trigger-tests/suite.ts'
import { formatSkillLabel } from '../../shared/skill/label.ts'
import { Button } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { Checkbox } from '../components/fields.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'
import { showCasesAddedToast } from './case-transfer.tsx'

interface SuggestionsDialogProps {
  skillId: SkillId
  suggestions: readonly CaseDraft[]
  onAdded(): void
}

export function SuggestionsDialog({ skillId, suggestions, onAdded }: SuggestionsDialogProps) {
  const t = useT()
  const skills = useLibrary((view) => view.skills)
  const [excludedDrafts, setExcludedDrafts] = useState<readonly CaseDraft[]>([])
  const cases = suggestions.filter((draft) => !excludedDrafts.includes(draft))
  const addSelectedCases = () => invokeRequest('addCases', { skillId, cases }).then(showCasesAddedToast).then(onAdded)
  return (
    <Dialog
      title={t('tests.suggestions')}
      size="medium"
      footer={
        <>
          <Button slot="close">{t('common.cancel')}</Button>
          <Button variant="primary" isDisabled={cases.length === 0} onPress={addSelectedCases}>
            {t('tests.addCount', { count: cases.length })}
          </Button>
        </>
      }
    >
      <p className="muted">{t('tests.suggestionsHint')}</p>
      {CASE_KINDS.filter((kind) => suggestions.some((draft) => draft.kind === kind)).map((kind) => (
        <section key={kind} className="stack tests-suggestions" aria-label={t(`tests.kind.${kind}`)}>
          <h3>{t(`tests.kind.${kind}`)}</h3>
          {suggestions
            .filter((draft) => draft.kind === kind)
            .map((draft) => (
              <Checkbox
                key={draft.query}
                isSelected={cases.includes(draft)}
                onChange={(isSelected) =>
                  setExcludedDrafts(
                    isSelected
                      ? excludedDrafts.filter((otherDraft) => otherDraft !== draft)
                      : [...excludedDrafts, draft],
                  )
                }
              >
                <span>
                  {draft.query}
                  {draft.other && (
                    <span className="small muted"> → {formatSkillLabel(skills.get(draft.other) ?? { name: '' })}</span>
                  )}
                </span>
              </Checkbox>
            ))}
        </section>
      ))}
    </Dialog>
  )
}
