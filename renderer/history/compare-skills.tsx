import type { SkillId } from '../../shared/skill/skill.ts'
import { showDialog } from '../components/dialog.tsx'

/** Opens a dialog with the diff between skills `a` and `b`, such as two copies that have diverged. */
export async function showSkillComparison(a: SkillId, b: SkillId): Promise<void> {
  const { CompareDialog } = await import('./compare-dialog.tsx')
  await showDialog(() => <CompareDialog a={a} b={b} />)
}
