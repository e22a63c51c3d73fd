import { useState, type ReactNode } from 'react'
import { useT } from '../translate.ts'
import { Button } from './button.tsx'

/**
 * Returns the visible prefix of `items`, which may have thousands of entries, and a button that adds `pageSize` more if
 * any remain.
 */
export function usePagination<Item>(items: readonly Item[], pageSize = 100): [shown: Item[], more: ReactNode] {
  const t = useT()
  const [limit, setLimit] = useState(pageSize)
  const remainingCount = items.length - limit
  const showMoreButton = remainingCount > 0 && (
    <Button onPress={() => setLimit(limit + pageSize)}>{t('common.showMore', { count: remainingCount })}</Button>
  )
  return [items.slice(0, limit), showMoreButton]
}
