import { useLayoutEffect, useRef, useState, type KeyboardEvent, type PointerEvent, type WheelEvent } from 'react'
import type { Box } from '../../shared/overlaps/layout.ts'

const MARGIN = 20
/** Below this scale even cluster topics are illegible, so a larger map is panned instead of scaled down. */
const MIN_SCALE = 0.26
const MAX_SCALE = 2.5
const MAX_FIT_SCALE = 1.35
const ZOOM_BUTTONS_HEIGHT = 40
const DRAG_THRESHOLD = 4
const KEYBOARD_PAN_STEP = 80
export const ZOOM_STEP = 1.35
/** Below this scale skill names render smaller than about 9 px. */
export const MIN_LABEL_SCALE = 0.7

/** A point of the map is drawn at `point * scale + (x, y)`. */
interface ViewTransform {
  readonly x: number
  readonly y: number
  readonly scale: number
}

const clamp = (value: number, min: number, max: number) => Math.max(min, Math.min(max, value))

/** Zoom and pan state for a map with the dimensions of `map`. The view fits the map until the user moves it. */
export function useCamera(map: { width: number; height: number }) {
  const containerRef = useRef<HTMLDivElement>(null)
  const dragState = useRef<{ x: number; y: number; from: ViewTransform; hasMoved: boolean }>(undefined)
  const [size, setSize] = useState({ width: 0, height: 0 })
  const [userView, setUserView] = useState<ViewTransform>()

  useLayoutEffect(() => {
    const element = containerRef.current as HTMLDivElement
    const updateSize = () => setSize({ width: element.clientWidth, height: element.clientHeight })
    const observer = new ResizeObserver(updateSize)
    observer.observe(element)
    updateSize()
    return () => observer.disconnect()
  }, [])

  /**
   * Fits all of `box` if the resulting scale is at least `MIN_LABEL_SCALE`. Otherwise fits its width and aligns to its
   * top.
   */
  function computeFitView(box: Box, maxScale: number): ViewTransform {
    const widthScale = (size.width - 2 * MARGIN) / box.width
    // Keeps the last row clear of the zoom buttons.
    const height = size.height - ZOOM_BUTTONS_HEIGHT + MARGIN / 2
    const containScale = Math.min(widthScale, (height - 2 * MARGIN) / box.height)
    const scale = clamp(containScale >= MIN_LABEL_SCALE ? containScale : Math.min(widthScale, 1), MIN_SCALE, maxScale)
    const computeOffset = (viewportLength: number, start: number, length: number) =>
      Math.max(MARGIN, (viewportLength - length * scale) / 2) - start * scale
    return { scale, x: computeOffset(size.width, box.x, box.width), y: computeOffset(height, box.y, box.height) }
  }

  /** Clamps the offsets so that the map cannot be panned out of the viewport. */
  function clampView({ x, y, scale }: ViewTransform): ViewTransform {
    function clampOffset(offset: number, freeSpace: number, endMargin: number) {
      return freeSpace >= 2 * MARGIN - 1 ? freeSpace / 2 : clamp(offset, freeSpace - endMargin, MARGIN)
    }
    return {
      scale,
      x: clampOffset(x, size.width - map.width * scale, MARGIN),
      y: clampOffset(y, size.height - map.height * scale, MARGIN + ZOOM_BUTTONS_HEIGHT),
    }
  }

  const fitView = computeFitView({ ...map, x: 0, y: 0 }, MAX_FIT_SCALE)
  const view = userView ? clampView(userView) : fitView
  const updateView = (updater: (view: ViewTransform) => ViewTransform) =>
    setUserView((previous) => updater(previous ? clampView(previous) : fitView))
  const panBy = (dx: number, dy: number) => updateView(({ x, y, scale }) => ({ x: x + dx, y: y + dy, scale }))
  const zoomBy = (factor: number, originX = size.width / 2, originY = size.height / 2) =>
    updateView(({ x, y, scale: previousScale }) => {
      const scale = clamp(previousScale * factor, MIN_SCALE, MAX_SCALE)
      return {
        scale,
        x: originX - ((originX - x) * scale) / previousScale,
        y: originY - ((originY - y) * scale) / previousScale,
      }
    })
  const resetView = () => setUserView(undefined)

  const keyHandlers: Record<string, (() => void) | undefined> = {
    ArrowLeft: () => panBy(KEYBOARD_PAN_STEP, 0),
    ArrowRight: () => panBy(-KEYBOARD_PAN_STEP, 0),
    ArrowUp: () => panBy(0, KEYBOARD_PAN_STEP),
    ArrowDown: () => panBy(0, -KEYBOARD_PAN_STEP),
    '+': () => zoomBy(ZOOM_STEP),
    '=': () => zoomBy(ZOOM_STEP),
    '-': () => zoomBy(1 / ZOOM_STEP),
    '0': resetView,
  }

  return {
    containerRef,
    view,
    /** The visible vertical range, as fractions of the map's height. */
    visibleRange: { from: -view.y / (map.height * view.scale), fraction: size.height / (map.height * view.scale) },
    zoomBy,
    resetView,
    zoomToBox: (box: Box) => setUserView(computeFitView(box, 1)),
    isInViewport: ({ x, y, width, height }: Box) =>
      x * view.scale + view.x < size.width &&
      y * view.scale + view.y < size.height &&
      (x + width) * view.scale + view.x > 0 &&
      (y + height) * view.scale + view.y > 0,
    /** Whether the current click event ended a drag. */
    wasDragged: () => dragState.current?.hasMoved ?? false,
    handlers: {
      onPointerDown({ clientX: x, clientY: y }: PointerEvent) {
        dragState.current = { x, y, from: view, hasMoved: false }
      },
      onPointerMove({ buttons, clientX, clientY, currentTarget, pointerId }: PointerEvent) {
        if (buttons !== 1 || !dragState.current) return
        const { x, y, from, hasMoved } = dragState.current
        if (!hasMoved && Math.hypot(clientX - x, clientY - y) < DRAG_THRESHOLD) return
        dragState.current.hasMoved = true
        currentTarget.setPointerCapture(pointerId)
        setUserView({ ...from, x: from.x + clientX - x, y: from.y + clientY - y })
      },
      // A trackpad pinch is delivered as a wheel event with `ctrlKey` set.
      onWheel({ ctrlKey, metaKey, deltaX, deltaY, clientX, clientY, currentTarget }: WheelEvent) {
        if (!ctrlKey && !metaKey) return panBy(-deltaX, -deltaY)
        const { left, top } = currentTarget.getBoundingClientRect()
        zoomBy(Math.exp(-clamp(deltaY, -30, 30) / 100), clientX - left, clientY - top)
      },
      onKeyDown({ key, ctrlKey, metaKey }: KeyboardEvent) {
        if (!ctrlKey && !metaKey) keyHandlers[key]?.()
      },
    },
  }
}
