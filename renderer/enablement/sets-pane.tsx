import { Layers, Pencil, Share, Trash2, X } from 'lucide-react'
import type { RequestInput } from '../../shared/ipc/contract.ts'
import type { SkillSet } from '../../shared/ipc/enablement.ts'
import { formatSkillLabel } from '../../shared/skill/label.ts'
import { applyChange } from '../changes/apply-change.ts'
import { Button, IconButton } from '../components/button.tsx'
import { EmptyState, QueryResultView } from '../components/layout.tsx'
import { ActionMenu } from '../components/menu.tsx'
import { usePagination } from '../components/use-pagination.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'
import { openEnablementDialog, renameSet } from './actions.ts'
import { exportSkills } from '../export/actions.ts'
import { useLabelsQuery } from '../labels.ts'

function SetCard({ set: { name, skillIds: members } }: { set: SkillSet }) {
  const t = useT()
  const skills = useLibrary((view) => view.skills)
  const skillIds = [...members]
  const [visibleSkillIds, showMoreButton] = usePagination(skillIds, 50)
  const isDisabled = skillIds.length === 0
  const applySetEdit = async (edit: RequestInput<'previewSetEdit'>['edit']) =>
    applyChange(await invokeRequest('previewSetEdit', { name, edit }))
  const actions = [
    { label: t('export.open'), icon: Share, isDisabled, run: () => exportSkills(skillIds, name) },
    { label: t('editor.rename'), icon: Pencil, run: () => renameSet(name) },
    { label: t('sets.delete'), icon: Trash2, run: () => applySetEdit({ kind: 'delete' }) },
  ]
  return (
    <section className="card stack" aria-label={name}>
      <div className="row">
        <h2 className="truncate">{name}</h2>
        <span className="grow muted">{t('skills.count', { count: skillIds.length })}</span>
        <Button isDisabled={isDisabled} onPress={() => openEnablementDialog(skillIds, true)}>
          {t('grid.turnOn')}
        </Button>
        <Button isDisabled={isDisabled} onPress={() => openEnablementDialog(skillIds, false)}>
          {t('grid.turnOff')}
        </Button>
        <ActionMenu label={t('sets.actions', { set: name })} actions={actions} />
      </div>
      <ul className="row wrap enablement-members">
        {visibleSkillIds
          .flatMap((id) => skills.get(id) ?? [])
          .map((skill) => (
            <li key={skill.id} className="row">
              <span className="truncate">{formatSkillLabel(skill)}</span>
              <IconButton
                icon={X}
                label={t('sets.change.remove', { name: formatSkillLabel(skill), set: name })}
                onPress={() => applySetEdit({ kind: 'remove', skillIds: [skill.id] })}
              />
            </li>
          ))}
      </ul>
      {showMoreButton}
    </section>
  )
}

export function SetsPane({ onShowGrid }: { onShowGrid(): void }) {
  const t = useT()
  const chooseSkillsButton = <Button onPress={onShowGrid}>{t('sets.choose')}</Button>
  return (
    <QueryResultView query={useLabelsQuery()}>
      {({ sets }) =>
        sets.length === 0 ? (
          <EmptyState icon={Layers} title={t('sets.empty')} actions={chooseSkillsButton}>
            {t('sets.hint')}
          </EmptyState>
        ) : (
          <div className="pane stack">
            {sets.map((set) => (
              <SetCard key={set.name} set={set} />
            ))}
            <p className="small muted">{t('sets.hint')}</p>
          </div>
        )
      }
    </QueryResultView>
  )
}
