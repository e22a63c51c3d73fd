import { useState, type ReactNode } from 'react'
import { createAmountMessage } from '../../shared/agents/messages.ts'
import type { AgentScope, AgentView, ListingRowView } from '../../shared/ipc/agents.ts'
import type { RequestOutput } from '../../shared/ipc/contract.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { escapeBidiControls } from '../../shared/escape-invisible.ts'
import { applyChange } from '../changes/apply-change.ts'
import { Button } from '../components/button.tsx'
import { SearchField } from '../components/fields.tsx'
import { QueryResultView } from '../components/layout.tsx'
import { Status } from '../components/status.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useSkillLabel } from '../library.ts'
import { openSkill } from '../navigation.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

/** Enough rows to fill a tall window. */
const INITIAL_ROW_COUNT = 15
const ROWS_PER_PAGE = 50
const MIN_ROWS_FOR_SEARCH = 8
/**
 * A row has two lines, so a truncated description is rendered from this many characters before the truncation point.
 */
const CHARACTERS_BEFORE_TRUNCATION = 60

type RowsRequestName = 'getListedSkills' | 'getOmittedSkills'

interface SearchableRowsProps<Name extends RowsRequestName> {
  requestName: Name
  scope: AgentScope
  totalCount: number
  emptyText: string
  children: (item: RequestOutput<Name>['rows'][number]) => ReactNode
}

function SearchableRows<Name extends RowsRequestName>({
  requestName,
  scope,
  totalCount,
  emptyText,
  children,
}: SearchableRowsProps<Name>) {
  const t = useT()
  const [search, setSearch] = useState('')
  const [count, setCount] = useState(INITIAL_ROW_COUNT)
  const query = useIpcQuery<RowsRequestName>(requestName, { ...scope, search, count })
  return (
    <>
      {(totalCount >= MIN_ROWS_FOR_SEARCH || search) && (
        <SearchField label={t('agents.search')} value={search} onChange={setSearch} />
      )}
      <QueryResultView query={query}>
        {({ rows, matchCount }) =>
          rows.length === 0 ? (
            <p className="muted">{search ? t('agents.noMatch') : emptyText}</p>
          ) : (
            <>
              <ul className="rows agent-rows">
                {rows.map((row) => (
                  <li key={row.skillId} className="stack tight">
                    {children(row)}
                  </li>
                ))}
              </ul>
              {matchCount > rows.length && (
                <Button onPress={() => setCount(rows.length + ROWS_PER_PAGE)}>
                  {t('common.showMore', { count: matchCount - rows.length })}
                </Button>
              )}
            </>
          )
        }
      </QueryResultView>
    </>
  )
}

function SkillLink({ skillId, name }: { skillId: SkillId; name: string }) {
  const label = useSkillLabel(skillId, escapeBidiControls(name))
  return (
    <Button variant="link" onPress={() => openSkill(skillId)}>
      <span className="truncate">{label}</span>
    </Button>
  )
}

function SwitchButton({
  view,
  scope: { projectId },
  skill,
  on,
}: {
  view: AgentView
  scope: AgentScope
  skill: { skillId: SkillId; name: string }
  on: boolean
}) {
  const t = useT()
  const { skillId, name } = skill
  return (
    <Button
      variant="quiet"
      aria-label={t(on ? 'agents.switch.titleOn' : 'agents.switch.titleOff', { name, agent: view.name })}
      onPress={async () =>
        applyChange(await invokeRequest('previewSkillToggle', { skillId, agentId: view.id, on, projectId }))
      }
    >
      {t(on ? 'agents.turnOn' : 'agents.turnOff')}
    </Button>
  )
}

function ListedRow({ view, scope, row }: { view: AgentView; scope: AgentScope; row: ListingRowView }) {
  const t = useT()
  const startOffset = row.shown === 'shortened' ? Math.max(0, row.shownLength - CHARACTERS_BEFORE_TRUNCATION) : 0
  const tone = row.shown === 'full' ? 'success' : view.namesOnly ? 'info' : 'warning'
  return (
    <>
      <div className="row">
        <SkillLink {...row} />
        <span className="small grow">
          {row.blockedExplanation ? (
            <Status tone="warning">{t('agents.reason.denied')}</Status>
          ) : (
            <Status tone={row.isMisread ? 'error' : tone}>
              {t(row.isMisread ? 'standing.misread' : `agents.shown.${row.shown}`)}
            </Status>
          )}
        </span>
        <span className="small muted agent-cost">{t(createAmountMessage(row.fullCost, view.budget.unit))}</span>
        {(row.canToggle || row.blockedExplanation) && (
          <SwitchButton view={view} scope={scope} skill={row} on={row.blockedExplanation !== undefined} />
        )}
      </div>
      {row.blockedExplanation && <p className="muted">{t(row.blockedExplanation)}</p>}
      {!view.namesOnly && (
        <p className="small agent-description">
          {startOffset > 0 && '…'}
          {row.description.slice(startOffset, row.shownLength)}
          {row.shown !== 'full' && <del>{row.description.slice(row.shownLength)}</del>}
        </p>
      )}
    </>
  )
}

export function ListedSkills({ view, scope }: { view: AgentView; scope: AgentScope }) {
  const t = useT()
  return (
    <SearchableRows
      requestName="getListedSkills"
      scope={scope}
      totalCount={view.listedCount}
      emptyText={t('agents.listed.empty', { agent: view.name })}
    >
      {(row) => <ListedRow view={view} scope={scope} row={row} />}
    </SearchableRows>
  )
}

export function LeftOutSkills({ view, scope }: { view: AgentView; scope: AgentScope }) {
  const t = useT()
  return (
    <SearchableRows
      requestName="getOmittedSkills"
      scope={scope}
      totalCount={view.omittedCount}
      emptyText={t('agents.leftOut.empty', { agent: view.name })}
    >
      {(skill) => (
        <>
          <div className="row">
            <SkillLink {...skill} />
            <span className="small grow">
              <Status
                tone={
                  skill.isIntentional
                    ? 'info'
                    : ['shadowed', 'no-room', 'unmet-requirement'].includes(skill.reason)
                      ? 'warning'
                      : 'error'
                }
              >
                {t(`agents.reason.${skill.reason}`)}
              </Status>
            </span>
            {skill.canToggle && <SwitchButton view={view} scope={scope} skill={skill} on />}
          </div>
          <p className="muted">{t(skill.explanation)}</p>
        </>
      )}
    </SearchableRows>
  )
}
