import { describeOmission, type ExportOmission } from '../../shared/export/export.ts'
import { usePagination } from '../components/use-pagination.tsx'
import { useT } from '../translate.ts'
import './omissions.css'

export function OmissionList({ omissions }: { omissions: readonly ExportOmission[] }) {
  const t = useT()
  const [visibleOmissions, showMoreButton] = usePagination(omissions)
  if (omissions.length === 0) return null
  return (
    <ul className="omission-list">
      {visibleOmissions.map((omission, index) => (
        <li key={index}>{t(describeOmission(omission))}</li>
      ))}
      {showMoreButton && <li>{showMoreButton}</li>}
    </ul>
  )
}
