import { PencilLine } from 'lucide-react'
import { Button } from '../components/button.tsx'
import { openSkillDraft } from '../skill-draft-request.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import './authoring.css'

export function SkillDraftList() {
  const t = useT()
  const { data: drafts } = useIpcQuery('listSkillDrafts', {}, { refreshOn: ['skillDraftsChanged'], isRetained: true })
  if (!drafts?.length) return null
  return (
    <div className="skill-drafts" role="group" aria-label={t('authoring.drafts')}>
      <p className="small muted" aria-hidden>
        {t('authoring.drafts')}
      </p>
      {drafts.map(({ id, label }) => (
        <Button key={id} variant="quiet" icon={PencilLine} onPress={() => openSkillDraft({ draftId: id })}>
          <span className="truncate">{label || t('authoring.untitled')}</span>
        </Button>
      ))}
    </div>
  )
}
