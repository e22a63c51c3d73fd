import { useState } from 'react'
import { Button as AriaButton } from 'react-aria-components'
import type { SkillId } from '../../shared/skill/skill.ts'
import { listUniqueMeasuredRequests, type MeasuredRequest } from '../../shared/trigger-tests/matrix.ts'
import type { CaseView } from '../../shared/trigger-tests/suite.ts'
import { formatSkillLabel } from '../../shared/skill/label.ts'
import { Section } from '../components/layout.tsx'
import { usePagination } from '../components/use-pagination.tsx'
import { useLibrary } from '../library.ts'
import { useT } from '../translate.ts'
import { SelectionCounts } from './result.tsx'
import { SkillLink, ResolveOverlapLink } from './skill-link.tsx'

/** More columns would not fit the window. The remaining competitors share the `others` column. */
const MAX_COMPETITOR_COLUMNS = 11
/** With more columns than this, the column headers are rotated. */
const MAX_UNROTATED_COLUMNS = 5
const PAGE_SIZE = 30

const getWinnerKey = ({ expectedSkillId, winner: { name, skillId } }: MeasuredRequest) =>
  skillId === expectedSkillId ? 'own' : name === null ? 'none' : `competitor ${name}`

/** One row per expected skill, and one column per competitor that was selected for another skill's requests. */
export function ConfusionMatrix({ cases }: { cases: readonly CaseView[] }) {
  const t = useT()
  const skills = useLibrary((view) => view.skills)
  const [selectedCell, setSelectedCell] = useState<{ owner: SkillId; column: string }>()
  const freshCases = cases.filter(({ result }) => !result?.stale)
  const isEstimate = freshCases.some(({ result }) => result?.isEstimate)
  const routedRequests = listUniqueMeasuredRequests(freshCases)

  const competitorColumns = [...Map.groupBy(routedRequests, getWinnerKey)]
    .filter(([winnerKey]) => winnerKey.startsWith('competitor'))
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([id, [firstRequest]]) => ({ id, label: firstRequest?.winner.name ?? '' }))
  const columns = [
    { id: 'own', label: t('matrix.own') },
    ...competitorColumns.slice(0, MAX_COMPETITOR_COLUMNS),
    ...(competitorColumns.length > MAX_COMPETITOR_COLUMNS ? [{ id: 'others', label: t('matrix.others') }] : []),
    { id: 'none', label: t('matrix.none') },
  ]
  const getColumnId = (request: MeasuredRequest) =>
    columns.find(({ id }) => id === getWinnerKey(request))?.id ?? 'others'
  const rows = [...Map.groupBy(routedRequests, ({ expectedSkillId }) => expectedSkillId)]
    .map(([owner, requests]) => {
      const cells = Map.groupBy(requests, getColumnId)
      return {
        owner,
        cells,
        name: formatSkillLabel(skills.get(owner) ?? { name: '' }),
        misroutedCount: requests.length - (cells.get('own')?.length ?? 0),
      }
    })
    .sort((a, b) => b.misroutedCount - a.misroutedCount || a.name.localeCompare(b.name))
  const [visibleRows, showMoreButton] = usePagination(rows, PAGE_SIZE)
  if (rows.length === 0) return null

  return (
    <Section title={t(isEstimate ? 'matrix.estimatedTitle' : 'matrix.title')} subtitle={t('matrix.hint')}>
      <table
        className="tests-table matrix"
        data-estimate={isEstimate}
        data-slanted={columns.length > MAX_UNROTATED_COLUMNS}
      >
        <thead className="small">
          <tr>
            <th scope="col">{t('matrix.meantFor')}</th>
            {columns.map(({ id, label }) => (
              <th key={id} scope="col">
                <span className="truncate" title={label}>
                  {label}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        {visibleRows.map(({ owner, name, cells }) => (
          <tbody key={owner}>
            <tr>
              <th scope="row">
                <SkillLink skillId={owner} />
              </th>
              {columns.map(({ id, label }) => {
                const count = cells.get(id)?.length
                const isExpanded = selectedCell?.owner === owner && selectedCell.column === id
                return (
                  <td key={id}>
                    {count && (
                      <AriaButton
                        className={`matrix-cell matrix-${id === 'own' || id === 'none' ? id : 'competitor'}`}
                        aria-label={t('matrix.cell', { owner: name, taker: label, count })}
                        aria-expanded={isExpanded}
                        onPress={() => setSelectedCell(isExpanded ? undefined : { owner, column: id })}
                      >
                        {count}
                      </AriaButton>
                    )}
                  </td>
                )
              })}
            </tr>
            {selectedCell?.owner === owner && (
              <tr>
                <td colSpan={columns.length + 1} className="matrix-requests">
                  <RequestList requests={cells.get(selectedCell.column) ?? []} isEstimate={isEstimate} />
                </td>
              </tr>
            )}
          </tbody>
        ))}
      </table>
      {showMoreButton && <div>{showMoreButton}</div>}
    </Section>
  )
}

function RequestList({ requests, isEstimate }: { requests: readonly MeasuredRequest[]; isEstimate: boolean }) {
  return (
    <ul className="stack">
      {requests.map(({ query, counts, expectedSkillId, winner }) => (
        <li key={query} className="row">
          <div className="grow">
            <p className="test-query">{query}</p>
            <p className="small muted">
              <SelectionCounts counts={counts} isEstimate={isEstimate} />
            </p>
          </div>
          <ResolveOverlapLink request={query} expectedSkillId={expectedSkillId} selectedSkillId={winner.skillId} />
        </li>
      ))}
    </ul>
  )
}
