import { useLayoutEffect, useState, type RefObject } from 'react'

/**
 * Returns the index of the first visible row, rounded down to a multiple of `step`, and the number of rows that fit in
 * the viewport.
 */
export function useVisibleRows(containerRef: RefObject<HTMLElement | null>, rowHeight: number, step = 1) {
  const [firstIndex, setFirstIndex] = useState(0)
  const [visibleCount, setVisibleCount] = useState(0)
  useLayoutEffect(() => {
    const element = containerRef.current as HTMLElement
    function measureViewport() {
      setFirstIndex(Math.floor(element.scrollTop / rowHeight / step) * step)
      setVisibleCount(Math.ceil(element.clientHeight / rowHeight))
    }
    measureViewport()
    const resizeObserver = new ResizeObserver(measureViewport)
    resizeObserver.observe(element)
    element.addEventListener('scroll', measureViewport)
    return () => {
      resizeObserver.disconnect()
      element.removeEventListener('scroll', measureViewport)
    }
  }, [containerRef, rowHeight, step])
  return { firstIndex, visibleCount }
}
