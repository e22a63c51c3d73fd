import type { SkillDraft } from '../../shared/authoring/skill-draft.ts'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { OutputTests } from '../evaluation/output-tests.tsx'
import { translateMessage } from '../translate.ts'

export function showDraftTests({ id, title }: SkillDraft): void {
  void showDialog(() => (
    <Dialog
      title={translateMessage('authoring.test.title', { title })}
      size="wide"
      footer={<Button slot="close">{translateMessage('authoring.test.back')}</Button>}
    >
      <div className="skill-draft skill-draft-tests">
        <OutputTests skillId={id} />
      </div>
    </Dialog>
  ))
}
