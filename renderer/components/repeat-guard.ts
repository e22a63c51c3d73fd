import './repeat-guard.css'

/** The default double-click interval of Windows and macOS. */
const REPEAT_INTERVAL_MS = 500
/** Input that follows a layout change sooner than this was aimed at the previous layout. */
const REACTION_TIME_MS = 300
/** How long after a click its action may still change the layout. */
const OBSERVATION_TIMEOUT_MS = 3_000
const POINTER_TOLERANCE_PX = 8

const CONTROL_SELECTOR =
  'button, a[href], label, summary, [role=button], [role=option], [role=menuitem], [role=row], [role=gridcell], [role=tab]'
const GUARDED_KEYS = new Set(['Enter', ' ', 'Escape'])

/** React reuses one button element for different actions, such as Run and Stop, so its label is part of its identity. */
const getButtonLabel = (element: Element) =>
  element instanceof HTMLButtonElement ? (element.ariaLabel ?? element.textContent) : undefined

function createBlocker(x: number, y: number): HTMLElement {
  const blocker = document.createElement('div')
  blocker.className = 'repeat-blocker'
  // Exempts the element from `inert` and from outside-press detection while a dialog or menu is open.
  blocker.dataset.reactAriaTopLayer = 'true'
  blocker.style.left = `${x - POINTER_TOLERANCE_PX}px`
  blocker.style.top = `${y - POINTER_TOLERANCE_PX}px`
  blocker.style.width = blocker.style.height = `${2 * POINTER_TOLERANCE_PX}px`
  blocker.addEventListener('mousedown', (event) => event.preventDefault())
  return blocker
}

/**
 * Covers the clicked point once `control` is no longer there. Covering it, unlike cancelling `click`, also stops
 * controls that act on `pointerdown`. Returns the function that ends the guard.
 */
function guardClickPoint(control: Element, { clientX: x, clientY: y, timeStamp }: MouseEvent): () => void {
  const label = getButtonLabel(control)
  const blocker = createBlocker(x, y)
  let timer = setTimeout(stopGuard, OBSERVATION_TIMEOUT_MS)
  let coveredControl: Element | null | undefined = control
  const observer = new MutationObserver(() => {
    const currentControl = document
      .elementsFromPoint(x, y)
      .find((element) => element !== blocker)
      ?.closest(CONTROL_SELECTOR)
    const hasLabelChanged = !blocker.isConnected && getButtonLabel(control) !== label
    if (currentControl === coveredControl && !hasLabelChanged) return
    coveredControl = currentControl
    if (!blocker.isConnected) document.body.append(blocker)
    clearTimeout(timer)
    timer = setTimeout(stopGuard, Math.max(REACTION_TIME_MS, timeStamp + REPEAT_INTERVAL_MS - performance.now()))
  })
  function handlePointerMove({ clientX, clientY }: PointerEvent) {
    if (Math.max(Math.abs(clientX - x), Math.abs(clientY - y)) > POINTER_TOLERANCE_PX) stopGuard()
  }
  function stopGuard() {
    clearTimeout(timer)
    observer.disconnect()
    blocker.remove()
    window.removeEventListener('pointermove', handlePointerMove, true)
  }
  observer.observe(document.body, { subtree: true, childList: true, characterData: true })
  window.addEventListener('pointermove', handlePointerMove, true)
  return stopGuard
}

function installClickGuard(options: AddEventListenerOptions): void {
  let stopGuard: (() => void) | undefined
  function handleClick(event: MouseEvent) {
    // `detail` is 0 for a click from the keyboard or a screen reader.
    const control = event.detail > 0 && event.target instanceof Element && event.target.closest(CONTROL_SELECTOR)
    if (!control) return
    stopGuard?.()
    stopGuard = guardClickPoint(control, event)
  }
  window.addEventListener('click', handleClick, options)
}

function installKeyGuard(options: AddEventListenerOptions): void {
  let previousPress: { key: string; target: Element; label?: string | null; timeStamp: number } | undefined
  function handleKeyDown(event: KeyboardEvent) {
    const { key, target, timeStamp, repeat } = event
    if (!GUARDED_KEYS.has(key) || event.isComposing || !(target instanceof Element)) {
      previousPress = undefined
      return
    }
    if (previousPress?.key === key) {
      const isReplaced =
        !previousPress.target.isConnected || getButtonLabel(previousPress.target) !== previousPress.label
      // A menu item always unmounts when activated, and the next press usually confirms the dialog that it opened.
      const isQuickRepeat =
        key !== 'Escape' &&
        previousPress.target.role !== 'menuitem' &&
        timeStamp - previousPress.timeStamp < REPEAT_INTERVAL_MS
      if (repeat ? isReplaced || target !== previousPress.target : isReplaced && isQuickRepeat) {
        event.preventDefault()
        event.stopImmediatePropagation()
        return
      }
    }
    previousPress = { key, target, label: getButtonLabel(target), timeStamp }
  }
  window.addEventListener('keydown', handleKeyDown, options)
  for (const type of ['pointerdown', 'input']) window.addEventListener(type, () => (previousPress = undefined), options)
}

/**
 * Stops a repeated click or key press from activating a control that replaced the intended one, such as the next row's
 * button. Moving the pointer or pressing another key ends the guard, so deliberate input is not delayed.
 * Returns the function that removes the listeners.
 */
export function installRepeatGuard(): () => void {
  const controller = new AbortController()
  const options = { capture: true, signal: controller.signal }
  installClickGuard(options)
  installKeyGuard(options)
  return () => controller.abort()
}
