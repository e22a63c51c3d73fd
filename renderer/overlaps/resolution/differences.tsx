import { useMemo } from 'react'
import type { OverlapGroupMember } from '../../../shared/ipc/overlaps.ts'
import { getAuthorText } from '../../../shared/overlaps/generated-sentences.ts'
import { extractOwnRequests } from '../../../shared/overlaps/own-requests.ts'
import { useT } from '../../translate.ts'

const MAX_SHOWN_REQUESTS = 3

/** Shows, in each author's words, what a skill lists and the other `sides` do not. */
export function SkillDifferences({ sides }: { sides: readonly OverlapGroupMember[] }) {
  const t = useT()
  const differences = useMemo(
    () =>
      sides.map((side) => {
        const otherTexts = sides.filter((other) => other !== side).map(({ description }) => getAuthorText(description))
        const otherText = otherTexts.join('\n')
        const requests = extractOwnRequests(side.description, otherText).filter((text) => !otherText.includes(text))
        return { ...side, requests: requests.slice(0, MAX_SHOWN_REQUESTS) }
      }),
    [sides],
  )
  return (
    <div className="stack tight">
      <h3>{t('resolve.differences')}</h3>
      <dl className="resolution-differences">
        {differences.map(({ skillId, name, requests }) => (
          <div key={skillId}>
            <dt>{name}</dt>
            <dd>{requests.join(' · ') || t('resolve.noDifference')}</dd>
          </div>
        ))}
      </dl>
    </div>
  )
}
