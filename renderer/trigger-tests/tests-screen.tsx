import { FlaskConical, Sparkles, Upload } from 'lucide-react'
import type { SkillOutputResult } from '../../shared/ipc/evaluation.ts'
import type { TestsView } from '../../shared/ipc/trigger-tests.ts'
import type { CaseView } from '../../shared/trigger-tests/suite.ts'
import { Button } from '../components/button.tsx'
import { EmptyState, QueryResultView, Page, Section } from '../components/layout.tsx'
import { usePagination } from '../components/use-pagination.tsx'
import { Banner, Status } from '../components/status.tsx'
import { useLibrary } from '../library.ts'
import { navigateTo } from '../navigation.ts'
import { EmptyLibrary } from '../onboarding/empty-library.tsx'
import { RoutingSection } from '../routing/routing-section.tsx'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { JobPanel } from './job-panel.tsx'
import { importCases } from './case-transfer.tsx'
import { startJob } from './jobs.tsx'
import { ConfusionMatrix } from './matrix.tsx'
import { OutputStatus } from './output-status.tsx'
import { OutcomeStatus } from './result.tsx'
import { SkillLink } from './skill-link.tsx'
import { computeTestScore, TestSummary } from './summary.tsx'
import './tests.css'
import { TestsToolbar } from './toolbar.tsx'

const PAGE_SIZE = 50

export function TestsScreen() {
  const t = useT()
  const testsQuery = useIpcQuery('getTestsView', {}, { refreshOn: ['libraryChanged', 'testsChanged', 'modelChanged'] })
  const isEmpty = useLibrary((view) => view.skills.size === 0)
  if (isEmpty) return <EmptyLibrary />
  return (
    <Page title={t('screen.tests')}>
      <RoutingSection />
      <Section title={t('tests.saved')} subtitle={t('tests.about')}>
        <QueryResultView query={testsQuery}>{(view) => <AllTests view={view} />}</QueryResultView>
      </Section>
    </Page>
  )
}

function AllTests({ view }: { view: TestsView }) {
  const t = useT()
  const { form, notice, cases, untestedSkillCount, excludedCaseCount, job } = view
  const outputResults =
    useIpcQuery('listOutputResults', {}, { refreshOn: ['libraryChanged', 'outputTestsChanged'] }).data ?? []
  const suggestButton = untestedSkillCount > 0 && (
    <Button icon={Sparkles} isDisabled={job?.isRunning} onPress={() => startJob({ kind: 'suggest', form })}>
      {t('tests.suggestAll', { count: untestedSkillCount })}
    </Button>
  )
  return (
    <div className="tests-results">
      <div className="stack">
        <TestsToolbar view={view} />
        {notice && <Banner tone="warning">{t(notice)}</Banner>}
        {excludedCaseCount > 0 && <Banner tone="info">{t('tests.otherCases', { count: excludedCaseCount })}</Banner>}
        {!job?.isRunning && <TestSummary cases={cases} />}
        <JobPanel job={job} />
      </div>
      {cases.length + outputResults.length === 0 ? (
        <EmptyState
          icon={FlaskConical}
          title={t(excludedCaseCount > 0 ? 'tests.noneHere' : 'tests.none')}
          actions={
            <>
              <Button onPress={() => navigateTo({ screen: 'skills', tab: 'tests' })}>{t('tests.chooseSkill')}</Button>
              <Button icon={Upload} onPress={() => importCases()}>
                {t('tests.import')}
              </Button>
              {suggestButton}
            </>
          }
        >
          {t('tests.noneHint')}
        </EmptyState>
      ) : (
        <>
          {!job?.isRunning && <ConfusionMatrix cases={cases} />}
          <Section title={t('tests.bySkill')} actions={suggestButton}>
            <SuiteList cases={cases} outputResults={outputResults} />
          </Section>
        </>
      )}
    </div>
  )
}

function SuiteList({
  cases,
  outputResults,
}: {
  cases: readonly CaseView[]
  outputResults: readonly SkillOutputResult[]
}) {
  const t = useT()
  const casesBySkill = Map.groupBy(cases, ({ skillId }) => skillId)
  const outputBySkill = new Map(outputResults.map((result) => [result.skillId, result]))
  const suites = [...new Set([...casesBySkill.keys(), ...outputBySkill.keys()])]
    .map((skillId) => {
      const [suite = [], output] = [casesBySkill.get(skillId), outputBySkill.get(skillId)]
      return { skillId, suite, output, failed: computeTestScore(suite).failed + Number(output?.verdict === 'worse') }
    })
    .sort((a, b) => b.failed - a.failed)
  const [visibleSuites, showMoreButton] = usePagination(suites, PAGE_SIZE)
  return (
    <ul className="rows suite-list">
      {visibleSuites.map(({ skillId, suite, output }) => (
        <li key={skillId} className="row">
          <SkillLink skillId={skillId} />
          <span className="grow small muted">{suite.length > 0 && t('tests.count', { count: suite.length })}</span>
          <SuiteStatus suite={suite} />
          {output && <OutputStatus result={output} />}
        </li>
      ))}
      {showMoreButton && <li>{showMoreButton}</li>}
    </ul>
  )
}

function SuiteStatus({ suite }: { suite: readonly CaseView[] }) {
  const t = useT()
  const { passed, failed } = computeTestScore(suite)
  const unmeasuredCases = suite.filter(({ result }) => !result || result.stale || result.isEstimate || result.cause)
  const representativeCase = unmeasuredCases.find(({ result }) => result?.outcome !== 'pass') ?? unmeasuredCases[0]
  return (
    <>
      {representativeCase && <OutcomeStatus result={representativeCase.result} />}
      {passed + failed > 0 && (
        <Status tone={failed > 0 ? 'error' : 'success'}>{t('tests.score', { passed, total: passed + failed })}</Status>
      )}
    </>
  )
}
