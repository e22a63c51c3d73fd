import { useState } from 'react'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { Dialog } from '../components/dialog.tsx'
import { SearchField } from '../components/fields.tsx'
import { LoadingIndicator } from '../components/layout.tsx'
import { openAddDialog } from '../install/entry.tsx'
import { useLibrary } from '../library.ts'
import { SkillPicker } from '../overlaps/map-list.tsx'
import { matchesSearchTerms } from '../overlaps/search.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { DisabledPlugins } from './disabled-plugins.tsx'
import { BackButton, RequestQuote, type ChosenRequest } from './steps.tsx'

interface SkillStepProps {
  request: ChosenRequest
  onSelect(skillId: SkillId): void
  onBack(): void
}

export function SkillStep({ request, onSelect, onBack }: SkillStepProps) {
  const t = useT()
  const skills = useLibrary((view) => view.skills)
  const [search, setSearch] = useState('')
  // The order is fixed once shown, so that a row never moves under the pointer.
  const { data: likelyIds, error } = useIpcQuery('listLikelySkills', { text: request.text }, { refreshOn: [] })
  const wasUsed = ({ name }: SkillSummary) => request.usedSkillNames?.includes(name)
  const sortedSkills = [
    ...(likelyIds ?? []).flatMap((id) => skills.get(id) ?? []).filter((skill) => !wasUsed(skill)),
    ...[...skills.values()].sort((a, b) => a.name.localeCompare(b.name)),
  ]
  // The diagnosis selects the agent's own copy, so one row stands for all copies.
  const copyGroups = Map.groupBy(sortedSkills, ({ name, description }) => `${name}\n${description}`)
  const candidates = [...copyGroups.values()].flatMap((copies) => copies.slice(0, 1))
  const footer = (
    <>
      <BackButton onPress={onBack} />
      <span className="grow" />
      <Button variant="quiet" onPress={() => openAddDialog()}>
        {t('diagnosis.notHere')}
      </Button>
    </>
  )
  return (
    <Dialog size="medium" title={t('diagnosis.whichSkill')} footer={footer}>
      <RequestQuote request={request} />
      <div className="row">
        <SearchField label={t('skills.search')} autoFocus value={search} onChange={setSearch} />
      </div>
      {likelyIds || error ? (
        <SkillPicker
          label={t('diagnosis.whichSkill')}
          skills={candidates.filter((skill) => matchesSearchTerms(skill, search))}
          onSelect={({ id }) => onSelect(id)}
        />
      ) : (
        <LoadingIndicator />
      )}
      <DisabledPlugins scope={{ agentId: request.agentId, projectId: request.projectId }} search={search} />
    </Dialog>
  )
}
