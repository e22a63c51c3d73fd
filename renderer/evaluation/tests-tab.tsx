import type { SkillSummary } from '../../shared/ipc/library.ts'
import { SegmentedControl } from '../components/fields.tsx'
import { createLazyComponent } from '../components/lazy-component.tsx'
import { navigateTo, useNavigation } from '../navigation.ts'
import { useT } from '../translate.ts'
import { TestsTab as TriggerTests } from '../trigger-tests/tests-tab.tsx'
import './evaluation.css'

const OutputTests = createLazyComponent(async () => (await import('./output-tests.tsx')).OutputTests)

export function TestsTab({ skill }: { skill: SkillSummary }) {
  const t = useT()
  const testKind = useNavigation((navigation) => navigation.testKind ?? 'trigger')
  return (
    <>
      <div className="row test-kinds">
        <SegmentedControl
          label={t('evaluation.kind')}
          options={(['trigger', 'output'] as const).map((value) => ({ value, label: t(`evaluation.kind.${value}`) }))}
          value={testKind}
          onChange={(value) => navigateTo({ testKind: value })}
        />
      </div>
      {testKind === 'trigger' ? <TriggerTests skill={skill} /> : <OutputTests skillId={skill.id} />}
    </>
  )
}
