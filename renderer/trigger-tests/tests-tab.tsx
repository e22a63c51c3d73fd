import { ClipboardPaste, Sparkles, Upload, WandSparkles } from 'lucide-react'
import type { SkillSummary } from '../../shared/ipc/library.ts'
import type { JobKind, TestsView } from '../../shared/ipc/trigger-tests.ts'
import type { MessageId } from '../../shared/messages/message.ts'
import { CASE_KINDS } from '../../shared/trigger-tests/suite.ts'
import { Button } from '../components/button.tsx'
import { QueryResultView } from '../components/layout.tsx'
import { Banner } from '../components/status.tsx'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'
import { openCaseDialog } from './case-dialog.tsx'
import { CaseList } from './case-list.tsx'
import { JobPanel } from './job-panel.tsx'
import { importCases } from './case-transfer.tsx'
import { startJob } from './jobs.tsx'
import { TestSummary } from './summary.tsx'
import './tests.css'
import { TestsToolbar } from './toolbar.tsx'

/** With these notices the model receives no description, so a rewrite cannot change its choice. */
const HIDDEN_DESCRIPTION_NOTICES: readonly (MessageId | undefined)[] = [
  'tests.notice.off',
  'tests.notice.notListed',
  'tests.notice.namesOnly',
  'tests.notice.name-only',
]

export function TestsTab({ skill }: { skill: SkillSummary }) {
  const testsQuery = useIpcQuery(
    'getTestsView',
    { skillId: skill.id },
    { refreshOn: ['libraryChanged', 'testsChanged', 'modelChanged', 'draftsChanged'] },
  )
  return <QueryResultView query={testsQuery}>{(view) => <SkillTestSuite skill={skill} view={view} />}</QueryResultView>
}

function SkillTestSuite({ skill: { id: skillId, readOnly }, view }: { skill: SkillSummary; view: TestsView }) {
  const t = useT()
  const { form, notice, isDraft, cases, job } = view
  const isDisabled = job?.isRunning
  const createJobHandler = (kind: JobKind) => () => startJob({ kind, skillId, form })
  const openPasteDialog = () => void openCaseDialog({ skillId })
  const canImprove = !readOnly && !HIDDEN_DESCRIPTION_NOTICES.includes(notice?.id)
  const hasImprovement = job?.skillId === skillId && job.improvement !== undefined
  return (
    <div className="pane stack tests-pane">
      <TestsToolbar
        view={view}
        skillId={skillId}
        actions={[
          {
            label: t('improve.start'),
            icon: WandSparkles,
            isDisabled: isDisabled || !canImprove,
            run: createJobHandler('improve'),
          },
          { label: t('tests.suggest'), icon: Sparkles, isDisabled, run: createJobHandler('suggest') },
          { label: t('tests.paste'), icon: ClipboardPaste, run: openPasteDialog },
        ]}
      />
      {notice && <Banner tone="warning">{t(notice)}</Banner>}
      {isDraft && <Banner tone="info">{t('tests.draft')}</Banner>}
      {!job?.isRunning && (
        <TestSummary cases={cases}>
          {canImprove && !isDraft && !hasImprovement && (
            <Button icon={WandSparkles} onPress={createJobHandler('improve')}>
              {t('improve.start')}
            </Button>
          )}
        </TestSummary>
      )}
      <JobPanel job={job} skillId={skillId} />
      {cases.length === 0 && (
        <div className="card stack">
          <div>
            <h2>{t('tests.intro')}</h2>
            <p className="muted">{t('tests.introHint')}</p>
          </div>
          <div className="row wrap">
            <Button icon={Sparkles} isDisabled={isDisabled} onPress={createJobHandler('suggest')}>
              {t('tests.suggest')}
            </Button>
            <Button icon={ClipboardPaste} onPress={openPasteDialog}>
              {t('tests.paste')}
            </Button>
            <Button icon={Upload} onPress={() => importCases(skillId)}>
              {t('tests.import')}
            </Button>
          </div>
        </div>
      )}
      {CASE_KINDS.map((kind) => (
        <CaseList key={kind} skillId={skillId} kind={kind} cases={cases.filter((testCase) => testCase.kind === kind)} />
      ))}
    </div>
  )
}
