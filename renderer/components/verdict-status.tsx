import { CircleDashed, ClipboardPaste, Equal, TrendingDown, TrendingUp } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Verdict } from '../../shared/evaluation/verdict.ts'
import { useT } from '../translate.ts'
import { Status } from './status.tsx'

const STYLES = {
  better: { tone: 'success', icon: TrendingUp },
  worse: { tone: 'error', icon: TrendingDown },
  'too-close': { tone: 'info', icon: Equal },
  pasted: { tone: 'info', icon: ClipboardPaste },
  'not-measured': { tone: 'warning', icon: CircleDashed },
} as const

/** The verdict of an output test. `children` replaces its default label. */
export function VerdictStatus({ verdict, children }: { verdict: Verdict; children?: ReactNode }) {
  const t = useT()
  return <Status {...STYLES[verdict]}>{children ?? t(`evaluation.status.${verdict}`)}</Status>
}
