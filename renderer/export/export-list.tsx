import { formatSize } from '../../shared/changes/file-diff.ts'
import type { ExportedSkill } from '../../shared/export/export.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { Details } from '../components/layout.tsx'
import { Status } from '../components/status.tsx'
import { usePagination } from '../components/use-pagination.tsx'
import { useSkillLabel } from '../library.ts'
import { useT } from '../translate.ts'
import { OmissionList } from './omissions.tsx'

const getSeverityRank = ({ blockingError, adjustments, omissions }: ExportedSkill) =>
  blockingError ? 2 : Number(adjustments.length + omissions.length > 0)
const STATUS_BY_RANK = [
  ['success', 'export.ready'],
  ['info', 'export.adjusted'],
  ['error', 'export.blocked'],
] as const

function ExportRow({ skill }: { skill: ExportedSkill }) {
  const t = useT()
  const { name, exportedAs, files, sharedFiles, bytes, omissions, adjustments, blockingError } = skill
  const label = useSkillLabel(skill.skillId, name)
  const [tone, labelId] = STATUS_BY_RANK[getSeverityRank(skill)] ?? STATUS_BY_RANK[0]
  const notes = blockingError
    ? [blockingError]
    : [...adjustments, ...(sharedFiles.length > 0 ? [createMessage('export.sharedFiles', { files: sharedFiles })] : [])]
  return (
    <li className="stack tight">
      <div className="row">
        <strong className="grow truncate">{label}</strong>
        <Status tone={tone}>{t(labelId)}</Status>
      </div>
      {notes.length > 0 && (
        <ul className="omission-list">
          {notes.map((note, index) => (
            <li key={index}>{t(note)}</li>
          ))}
        </ul>
      )}
      <OmissionList omissions={omissions} />
      {!blockingError && (
        <Details label={t('export.files', { count: files.length, size: formatSize(bytes) })}>
          <pre className="code">{files.map((file) => `${exportedAs}/${file}`).join('\n')}</pre>
        </Details>
      )}
    </li>
  )
}

/** Lists the skills of an export preview, those with the most severe notes first. */
export function ExportList({ skills }: { skills: readonly ExportedSkill[] }) {
  const [visibleSkills, showMoreButton] = usePagination(
    skills.toSorted((a, b) => getSeverityRank(b) - getSeverityRank(a)),
    50,
  )
  return (
    <ul className="rows">
      {visibleSkills.map((skill, index) => (
        <ExportRow key={index} skill={skill} />
      ))}
      {showMoreButton && <li>{showMoreButton}</li>}
    </ul>
  )
}
