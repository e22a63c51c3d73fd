import { composeDescription } from '../../shared/authoring/description.ts'
import { MAX_ANSWER_CHARACTERS, MAX_TITLE_CHARACTERS } from '../../shared/authoring/skill-draft.ts'
import { TextField } from '../components/fields.tsx'
import { useT } from '../translate.ts'
import type { DraftSession } from './use-skill-draft.ts'

const QUESTIONS = [
  { field: 'purpose', label: 'authoring.purpose', example: 'authoring.purpose.example', rows: 2 },
  { field: 'when', label: 'editor.when', example: 'authoring.when.example', rows: 2 },
  { field: 'whenNot', label: 'editor.whenNot', example: 'editor.whenNot.example', rows: 1 },
] as const

export function DraftQuestions({ session, isReadOnly }: { session: DraftSession; isReadOnly: boolean }) {
  const t = useT()
  const { draft, updateDraft } = session
  const description = composeDescription(draft)
  return (
    <>
      <TextField
        label={t('editor.title')}
        placeholder={t('editor.title.example')}
        autoFocus
        maxLength={MAX_TITLE_CHARACTERS}
        isReadOnly={isReadOnly}
        value={draft.title}
        onChange={(title) => updateDraft({ title })}
      />
      {QUESTIONS.map(({ field, label, example, rows }) => (
        <TextField
          key={field}
          label={t(label)}
          placeholder={t(example)}
          rows={rows}
          maxLength={MAX_ANSWER_CHARACTERS}
          isReadOnly={isReadOnly}
          value={draft[field]}
          onChange={(answer) => updateDraft({ [field]: answer })}
        />
      ))}
      {description && <p className="small muted">{t('authoring.agentsRead', { description })}</p>}
    </>
  )
}
