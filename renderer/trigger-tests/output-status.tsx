import type { SkillOutputResult } from '../../shared/ipc/evaluation.ts'
import { Button } from '../components/button.tsx'
import { VerdictStatus } from '../components/verdict-status.tsx'
import { navigateTo } from '../navigation.ts'
import { useT } from '../translate.ts'

/** Links to the skill's output tests. */
export function OutputStatus({ result }: { result: SkillOutputResult }) {
  const openTests = () => navigateTo({ screen: 'skills', skillId: result.skillId, tab: 'tests', testKind: 'output' })
  return (
    <Button variant="quiet" onPress={openTests}>
      <OutputVerdict result={result} />
    </Button>
  )
}

function OutputVerdict({ result }: { result: SkillOutputResult }) {
  const t = useT()
  const { verdict, baselineVersionId: id, isStale, isComplete } = result
  if (isStale) return <VerdictStatus verdict="not-measured">{t('evaluation.list.stale')}</VerdictStatus>
  const baseline = id ? t('evaluation.against.version', { id }) : t('evaluation.against.none')
  return (
    <VerdictStatus verdict={verdict}>
      {t(`evaluation.list.${verdict}`, { baseline })}
      {!isComplete && verdict !== 'not-measured' && ` · ${t('evaluation.list.partial')}`}
    </VerdictStatus>
  )
}
