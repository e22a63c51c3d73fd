import { ChevronRight, GitCompareArrows, ShieldAlert } from 'lucide-react'
import { useState } from 'react'
import { Button as AriaButton } from 'react-aria-components'
import type { SkillInstallView, NameConflictPolicy, SourceSkillView, SourceView } from '../../shared/ipc/install.ts'
import { escapeBidiControls } from '../../shared/escape-invisible.ts'
import { Button } from '../components/button.tsx'
import { RadioList } from '../components/radio-list.tsx'
import { Checkbox } from '../components/fields.tsx'
import { Status } from '../components/status.tsx'
import { useT } from '../translate.ts'
import { showPackageFilesDialog } from './files-dialog.tsx'
import { FindingNotes, Note } from './notes.tsx'
import type { InstallSelection } from './use-install-selection.ts'

interface PackageRowProps {
  source: SourceView
  skill: SourceSkillView
  index: number
  selection: InstallSelection
}

const getProblemFindings = ({ findings }: SkillInstallView) => findings.filter(({ severity }) => severity !== 'tip')

/** Shows the highest-priority status of a skill package. */
function PackageStatus({ skill, index, selection }: PackageRowProps) {
  const t = useT()
  const addition = selection.getAddition(index)
  if (skill.problem) return <Status tone="error">{t('add.status.cannot')}</Status>
  if (!addition) return null
  const { dangers, nameConflict, needsChoice } = addition
  const [mostSevereFinding, ...otherFindings] = getProblemFindings(addition)
  if (dangers.length > 0) {
    return (
      <Status tone="error" icon={ShieldAlert}>
        {t('add.status.dangerous')}
      </Status>
    )
  }
  if (needsChoice && nameConflict?.isIdentical) return <Status tone="info">{t('add.status.same')}</Status>
  if (needsChoice) return <Status tone="warning">{t('add.status.taken')}</Status>
  if (mostSevereFinding)
    return (
      <Status tone={mostSevereFinding.severity}>{t('add.status.problems', { count: otherFindings.length + 1 })}</Status>
    )
  if (selection.overlaps?.overlaps[index]?.length) return <Status tone="warning">{t('add.status.overlaps')}</Status>
  return <Status tone="success">{t('add.status.fine')}</Status>
}

function NameConflictPrompt({
  source,
  skill,
  index,
  selection,
  nameConflict,
}: PackageRowProps & Required<Pick<SkillInstallView, 'nameConflict'>>) {
  const t = useT()
  const resolution = selection.conflictPolicies[index]
  const newName = resolution === 'keep-both' ? selection.getAddition(index)?.name : undefined
  const options = [
    {
      value: 'keep-both',
      label: newName && newName !== skill.name ? t('add.taken.keepBothAs', { name: newName }) : t('add.taken.keepBoth'),
    },
    { value: 'replace', label: t('add.taken.replaceMine') },
  ]
  return (
    <Note tone={nameConflict.isIdentical ? 'info' : 'warning'}>
      <p>
        {t(nameConflict.isIdentical ? 'add.taken.same' : 'add.taken.other', { folder: nameConflict.location })}{' '}
        {!nameConflict.isIdentical && (
          <Button variant="link" onPress={() => void showPackageFilesDialog(source, index, nameConflict.id)}>
            {t('add.taken.compare')}
          </Button>
        )}
      </p>
      <RadioList
        label={t('add.status.taken')}
        options={options}
        value={resolution ?? ''}
        onChange={(value) => selection.resolveNameConflict(index, value as NameConflictPolicy)}
      />
    </Note>
  )
}

function PackageDetails(props: PackageRowProps) {
  const t = useT()
  const { source, skill, index, selection } = props
  const addition = selection.getAddition(index)
  const overlaps = selection.overlaps?.overlaps[index] ?? []
  if (skill.problem) return <Note tone="error">{t(skill.problem)}</Note>
  return (
    <>
      {addition && <FindingNotes dangers={addition.dangers} findings={[]} />}
      {addition?.nameConflict && <NameConflictPrompt {...props} nameConflict={addition.nameConflict} />}
      {addition?.fileEffects.map((effect) => (
        <Note
          key={effect.id}
          tone={['add.sharedFilesSkipped', 'add.sharedFilesUnselected'].includes(effect.id) ? 'warning' : 'info'}
        >
          {t(effect)}
        </Note>
      ))}
      {addition && <FindingNotes dangers={[]} findings={getProblemFindings(addition)} />}
      {addition?.dangers.length === 0 && getProblemFindings(addition).length === 0 && (
        <Note tone="success">{t('add.healthy')}</Note>
      )}
      {overlaps.map(({ name, isNew, request }) => (
        <Note key={name} tone="warning" icon={GitCompareArrows}>
          <strong>{t(isNew ? 'add.overlapNew' : 'add.overlap', { name })}</strong>
          {request && <p>{t('add.overlapRequest', { request })}</p>}
        </Note>
      ))}
      {addition && overlaps.length === 0 && (
        <Note tone={selection.overlaps?.isFinal ? 'success' : 'info'}>
          {t(selection.overlaps?.isFinal ? 'add.noOverlaps' : 'add.lookingForOverlaps')}
        </Note>
      )}
      {skill.leftOut.length > 0 && <Note tone="info">{t('add.leftOut', { files: skill.leftOut.slice(0, 10) })}</Note>}
      <p className="small muted">
        <Button variant="link" onPress={() => void showPackageFilesDialog(source, index)}>
          {t('add.showFiles', { count: skill.fileCount })}
        </Button>
        {addition && !addition.needsChoice && ` · ${t('add.goesTo', { folder: addition.location })}`}
      </p>
    </>
  )
}

export function PackageRow(props: PackageRowProps) {
  const t = useT()
  const { source, skill, index, selection } = props
  const { name, description, path } = skill
  const isSelected = selection.selectedIndexes.includes(index)
  const addition = selection.getAddition(index)
  const [expandedOverride, setExpandedOverride] = useState<boolean>()
  const isOnlySelection = isSelected && selection.selectedIndexes.length === 1
  const isExpanded =
    expandedOverride ??
    (!selection.isCollection ||
      isOnlySelection ||
      (isSelected && Boolean(addition?.nameConflict || addition?.dangers.length)))
  const hasDuplicateName = source.skills.some((otherSkill) => otherSkill !== skill && otherSkill.name === name)
  const heading = (
    <>
      <strong className="truncate">{escapeBidiControls(name)}</strong>
      <span className="truncate grow small muted">{hasDuplicateName && path}</span>
      <PackageStatus {...props} />
    </>
  )
  return (
    <li className="install-row" aria-label={name}>
      {selection.isCollection && (
        <Checkbox
          aria-label={t('add.tick', { name })}
          isSelected={isSelected}
          isDisabled={skill.problem !== undefined}
          onChange={(isChecked) => selection.setSelected([index], isChecked)}
        />
      )}
      <div className="grow stack">
        <div>
          {selection.isCollection ? (
            <AriaButton
              className="install-row-toggle row"
              aria-expanded={isExpanded}
              onPress={() => setExpandedOverride(!isExpanded)}
            >
              {heading}
              <ChevronRight aria-hidden />
            </AriaButton>
          ) : (
            <div className="row">{heading}</div>
          )}
          <p className={isExpanded ? 'muted' : 'muted truncate'}>
            {description.slice(0, 1_100) || t('skill.noDescription')}
          </p>
        </div>
        {isExpanded && <PackageDetails {...props} />}
      </div>
    </li>
  )
}
