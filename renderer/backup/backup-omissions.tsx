import type { BackupOmission } from '../../shared/backup/backup.ts'
import { usePagination } from '../components/use-pagination.tsx'
import { useT } from '../translate.ts'
import '../export/omissions.css'

export function BackupOmissions({ omissions }: { omissions: readonly BackupOmission[] }) {
  const t = useT()
  const [visibleOmissions, showMoreButton] = usePagination(omissions)
  return (
    omissions.length > 0 && (
      <ul className="omission-list">
        {visibleOmissions.map(({ file, why }) => (
          <li key={`${why} ${file}`}>{t(`backup.omission.${why}`, { file })}</li>
        ))}
        {showMoreButton && <li>{showMoreButton}</li>}
      </ul>
    )
  )
}
