import { useEffect, useEffectEvent, useMemo, useRef } from 'react'
import { getPairKey } from '../../shared/overlaps/pair.ts'
import { invokeRequest } from '../ipc-client.ts'
import { useLibrary, useSkillNameLookup } from '../library.ts'
import { useOverlaps } from '../overlaps/overlaps.ts'
import { useT } from '../translate.ts'

const MAX_NOTIFICATION_CHARACTERS = 200

/**
 * Shows a system notification for the first item whose key was not in the previous `items`. The initial list triggers
 * none.
 */
function useNewItemNotification<Item>(
  items: readonly Item[],
  getKey: (item: Item) => string,
  formatNotification: (item: Item) => [string, string],
) {
  const seenKeysRef = useRef<Set<string>>(undefined)
  const notifyOfNewItem = useEffectEvent((currentItems: readonly Item[]) => {
    const previousKeys = seenKeysRef.current
    seenKeysRef.current = new Set(currentItems.map(getKey))
    const newItem = previousKeys && currentItems.find((item) => !previousKeys.has(getKey(item)))
    if (!newItem) return
    const [title = '', body = ''] = formatNotification(newItem).map((text) =>
      text.slice(0, MAX_NOTIFICATION_CHARACTERS),
    )
    void invokeRequest('showSystemNotification', { title, body })
  })
  useEffect(() => notifyOfNewItem(items), [items])
}

/** Mounted only while system notifications are enabled in the settings. */
export function SystemNotifications(): null {
  const t = useT()
  const getSkillName = useSkillNameLookup()
  const inbox = useLibrary((view) => view.inbox)
  const errors = useMemo(() => [...inbox.values()].filter(({ severity }) => severity === 'error'), [inbox])
  const newOverlap = useOverlaps((overlaps) => overlaps.newestPair)
  const pairs = useMemo(() => (newOverlap ? [newOverlap] : []), [newOverlap])

  useNewItemNotification(
    errors,
    ({ key }) => key,
    ({ skillIds, title }) => [t('notice.broke', { name: getSkillName(skillIds[0] ?? '') }), t(title)],
  )
  useNewItemNotification(pairs, getPairKey, ({ a, b }) => [
    t('notice.overlap'),
    t('notice.overlapBody', { names: [a, b].map(getSkillName) }),
  ])
  return null
}
