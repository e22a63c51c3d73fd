import { Download, Play, RefreshCw, Upload } from 'lucide-react'
import type { TestsView } from '../../shared/ipc/trigger-tests.ts'
import type { SkillId } from '../../shared/skill/skill.ts'
import { Button } from '../components/button.tsx'
import { Select } from '../components/fields.tsx'
import { Details } from '../components/layout.tsx'
import { ActionMenu, type MenuAction } from '../components/menu.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { exportCases, importCases } from './case-transfer.tsx'
import { startJob } from './jobs.tsx'

interface TestsToolbarProps {
  view: TestsView
  /** Undefined on the Tests screen, which runs the tests of all skills. */
  skillId?: SkillId
  actions?: readonly MenuAction[]
}

export function TestsToolbar({ view: { form, forms, cases, job }, skillId, actions = [] }: TestsToolbarProps) {
  const t = useT()
  const isEmpty = cases.length === 0
  const isRunDisabled = isEmpty || job?.isRunning
  const runTests = (cacheMode: 'reuse' | 'fresh') => startJob({ kind: 'test', skillId, form, answers: cacheMode })
  return (
    <div className="row tests-toolbar">
      <Details label={t('common.advanced')}>
        <Select
          label={t('tests.testAs')}
          options={forms.map(({ id, label }) => ({ value: id, label: t(label) }))}
          value={form}
          onChange={(form) => void invokeRequest('setTestOptions', { form })}
        />
      </Details>
      <span className="grow" />
      <Button variant="primary" icon={Play} isDisabled={isRunDisabled} onPress={() => runTests('reuse')}>
        {t(skillId ? 'tests.run' : 'tests.runAll')}
      </Button>
      <ActionMenu
        label={t('tests.more')}
        actions={[
          { label: t('tests.runFresh'), icon: RefreshCw, isDisabled: isRunDisabled, run: () => runTests('fresh') },
          ...actions,
          { label: t('tests.import'), icon: Upload, run: () => importCases(skillId) },
          ...(['csv', 'json'] as const).map((format) => ({
            label: t(`tests.export.${format}`),
            icon: Download,
            isDisabled: isEmpty,
            run: () => exportCases(format, skillId),
          })),
        ]}
      />
    </div>
  )
}
