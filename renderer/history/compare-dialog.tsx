import { ArrowLeftRight } from 'lucide-react'
import { useState } from 'react'
import type { SkillId } from '../../shared/skill/skill.ts'
import { formatSkillLabel } from '../../shared/skill/label.ts'
import { DiffLayoutSwitch } from '../changes/diff-layout.tsx'
import { FileDiffs } from '../changes/file-diffs.tsx'
import { Button, IconButton } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { QueryResultView } from '../components/layout.tsx'
import { useSkill } from '../library.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import './history.css'

function ComparedSkill({ id, side }: { id: SkillId; side: 'removed' | 'added' }) {
  const skill = useSkill(id)
  return (
    <div className={`compared-copy grow diff-${side}`}>
      <strong>
        {side === 'added' ? '+' : '−'} {skill && formatSkillLabel(skill)}
      </strong>
      <p className="small">{skill?.location}</p>
    </div>
  )
}

export function CompareDialog(initialPair: { a: SkillId; b: SkillId }) {
  const t = useT()
  const [{ a, b }, setPair] = useState(initialPair)
  const query = useIpcQuery('compareSkills', { a, b })
  const footer = (
    <>
      <DiffLayoutSwitch />
      <span className="grow" />
      <Button slot="close">{t('common.close')}</Button>
    </>
  )
  return (
    <Dialog title={t('compare.title')} size="wide" footer={footer}>
      <div className="row">
        <ComparedSkill id={a} side="removed" />
        <IconButton icon={ArrowLeftRight} label={t('compare.swap')} onPress={() => setPair({ a: b, b: a })} />
        <ComparedSkill id={b} side="added" />
      </div>
      <QueryResultView query={query}>
        {(files) => (files.length > 0 ? <FileDiffs files={files} /> : <p className="muted">{t('compare.same')}</p>)}
      </QueryResultView>
    </Dialog>
  )
}
