import { create } from 'zustand'
import { SegmentedControl } from '../components/fields.tsx'
import { useT } from '../translate.ts'

export type DiffLayout = 'inline' | 'split'

const STORAGE_KEY = 'diff-layout'

export const useDiffLayout = create<DiffLayout>(() =>
  localStorage.getItem(STORAGE_KEY) === 'split' ? 'split' : 'inline',
)

/** Sets the layout preference that all diffs share. */
export function DiffLayoutSwitch() {
  const t = useT()
  const handleChange = (layout: DiffLayout) => {
    localStorage.setItem(STORAGE_KEY, layout)
    useDiffLayout.setState(layout, true)
  }
  const options = (['inline', 'split'] as const).map((value) => ({ value, label: t(`diff.layout.${value}`) }))
  return <SegmentedControl label={t('diff.layout')} options={options} value={useDiffLayout()} onChange={handleChange} />
}
