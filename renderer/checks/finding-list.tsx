import { useDeferredValue, useState } from 'react'
import type { Finding } from '../../shared/checks/finding.ts'
import { groupInboxFindings, type FindingGroup } from '../../shared/checks/inbox-policy.ts'
import { isRequirement } from '../../shared/checks/requirements.ts'
import { Button } from '../components/button.tsx'
import { useT } from '../translate.ts'
import { dismissFindings } from './dismiss.ts'
import { FindingCard } from './finding-card.tsx'
import { RequirementsCard } from './requirements-card.tsx'
import { SharedCauseCard } from './shared-cause-card.tsx'

const INITIAL_CARD_COUNT = 2
const CARDS_PER_PAGE = 25
/** Enough groups to fill the window. The remaining groups render in a deferred pass. */
const INITIAL_GROUP_COUNT = 4

function CollapsedCards({ cards }: { cards: readonly FindingGroup[] }) {
  const t = useT()
  const [limit, setLimit] = useState(INITIAL_CARD_COUNT)
  // Collapsing a single card saves no space, because the "more" row replaces it.
  const visibleCards = cards.length === limit + 1 ? cards : cards.slice(0, limit)
  const hiddenCount = cards.length - visibleCards.length
  return (
    <>
      {visibleCards.map((findings) =>
        findings.length > 1 ? (
          <SharedCauseCard key={findings[0].key} findings={findings} />
        ) : (
          <FindingCard key={findings[0].key} finding={findings[0]} />
        ),
      )}
      {hiddenCount > 0 && (
        <li className="finding-more row">
          <Button variant="link" onPress={() => setLimit(limit + CARDS_PER_PAGE)}>
            {t('inbox.moreLikeThis', { count: hiddenCount })}
          </Button>
          <span className="grow" />
          <Button variant="quiet" onPress={() => dismissFindings(cards.flat())}>
            {t('inbox.dismissAll', { count: cards.length })}
          </Button>
        </li>
      )}
    </>
  )
}

/**
 * Groups cards by title and collapses each group after `INITIAL_CARD_COUNT` cards, so a large group does not push
 * the others out of view.
 */
export function FindingList({ findings }: { findings: readonly Finding[] }) {
  const renderedGroupCount = useDeferredValue(Infinity, INITIAL_GROUP_COUNT)
  return (
    <ul className="rows findings">
      <RequirementsCard findings={findings.filter(isRequirement)} />
      {[
        ...Map.groupBy(
          groupInboxFindings(findings.filter((finding) => !isRequirement(finding))),
          ([{ title }]) => title.id,
        ),
      ]
        .slice(0, renderedGroupCount)
        .map(([titleId, cards]) => (
          <CollapsedCards key={titleId} cards={cards} />
        ))}
    </ul>
  )
}
