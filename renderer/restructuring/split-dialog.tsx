import { useState } from 'react'
import type { SplitOutline } from '../../shared/ipc/restructuring.ts'
import { MAX_NEW_SKILLS, type SectionTarget, type SplitPlan } from '../../shared/restructuring/split-plan.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { showDialog } from '../components/dialog.tsx'
import { Select, TextField } from '../components/fields.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useSkillLabel } from '../library.ts'
import { useT } from '../translate.ts'
import { RestructuringDialog } from './restructuring-dialog.tsx'

const NAMED_TARGETS = ['keep', 'reference', 'shared'] as const

/** Drops the new skills that no section goes to. */
function removeUnusedSkills(plan: SplitPlan): SplitPlan {
  const usedIndices = [...plan.skills.keys()].filter((index) => plan.targets.includes(index))
  return {
    ...plan,
    skills: plan.skills.filter((_, index) => usedIndices.includes(index)),
    targets: plan.targets.map((target) => (typeof target === 'number' ? usedIndices.indexOf(target) : target)),
  }
}

/** A main section takes its nested sections along. `value` is a target, or the index of a skill yet to be added. */
function assignSection(plan: SplitPlan, { sections }: SplitOutline, index: number, value: string): SplitPlan {
  const target: SectionTarget = NAMED_TARGETS.find((name) => name === value) ?? Number(value)
  let end = index + 1
  while (!sections[index]?.isNested && sections[end]?.isNested) end++
  const newSkill = { name: sections[index]?.suggestedName ?? '', description: '' }
  return removeUnusedSkills({
    ...plan,
    targets: [...plan.targets].fill(target, index, end),
    skills: target === plan.skills.length ? [...plan.skills, newSkill] : plan.skills,
  })
}

function SplitDialog({ skillId, outline, onClose }: { skillId: SkillId; outline: SplitOutline; onClose(): void }) {
  const t = useT()
  const name = useSkillLabel(skillId)
  const [plan, setPlan] = useState(outline.plan)
  const updateSkill = (index: number, fields: Partial<SplitPlan['skills'][number]>) =>
    setPlan({ ...plan, skills: plan.skills.map((skill, i) => (i === index ? { ...skill, ...fields } : skill)) })
  const options = [
    ...NAMED_TARGETS.map((value) => ({ value, label: t(`split.target.${value}`) })),
    ...plan.skills.map((skill, index) => ({ value: String(index), label: t('split.target.skill', skill) })),
    ...(plan.skills.length < MAX_NEW_SKILLS
      ? [{ value: String(plan.skills.length), label: t('split.target.new') }]
      : []),
  ]
  const openingOptions = options.filter(({ value }) => value === 'keep' || value === 'shared')
  const description = plan.skills.length > 0 ? plan.description : outline.plan.description
  return (
    <RestructuringDialog
      title={t('split.change', { name })}
      skillIds={[skillId]}
      requestSuggestion={async () => setPlan(removeUnusedSkills(await invokeRequest('suggestSplit', { skillId })))}
      previewChange={() =>
        invokeRequest('previewSplit', { skillId, digest: outline.digest, plan: { ...plan, description } })
      }
      onApplied={onClose}
    >
      <p className="muted">{t('split.hint')}</p>
      <div className="stack tight">
        {outline.sections.map(
          ({ title = t('split.opening'), isNested, lineCount }, index) =>
            (index > 0 || plan.skills.length > 0) && (
              <div key={index} className="split-section">
                <span className={isNested ? 'truncate split-nested' : 'truncate'}>{title}</span>
                <span className="small muted">{t('split.lines', { count: lineCount })}</span>
                <Select
                  label={title}
                  hideLabel
                  options={index === 0 ? openingOptions : options}
                  value={String(plan.targets[index])}
                  onChange={(value) => setPlan(assignSection(plan, outline, index, value))}
                />
              </div>
            ),
        )}
      </div>
      {plan.skills.map((skill, index) => (
        <div key={index} className="card stack tight">
          <TextField label={t('split.name')} value={skill.name} onChange={(name) => updateSkill(index, { name })} />
          <TextField
            label={t('restructuring.description', { name: skill.name })}
            rows={2}
            value={skill.description}
            onChange={(description) => updateSkill(index, { description })}
          />
        </div>
      ))}
      {plan.skills.length > 0 && (
        <TextField
          label={t('restructuring.description', { name })}
          hint={t('split.descriptionHint')}
          rows={2}
          value={plan.description}
          onChange={(description) => setPlan({ ...plan, description })}
        />
      )}
    </RestructuringDialog>
  )
}

export async function showSplitDialog(skillId: SkillId): Promise<void> {
  const outline = await invokeRequest('getSplitOutline', { skillId })
  await showDialog((close) => <SplitDialog skillId={skillId} outline={outline} onClose={() => close()} />)
}
