import { CircleAlert, CircleCheck, X } from 'lucide-react'
import {
  Text,
  UNSTABLE_Toast as Toast,
  UNSTABLE_ToastContent as ToastContent,
  UNSTABLE_ToastQueue as ToastQueue,
  UNSTABLE_ToastRegion as ToastRegion,
} from 'react-aria-components'
import type { Message } from '../../shared/messages/message.ts'
import { useT } from '../translate.ts'
import { Button } from './button.tsx'
import './toast.css'

interface ToastOptions {
  isError?: boolean
  action?: { label: Message; run(): unknown }
}

const TOAST_TIMEOUT_MS = 6_000
const ACTION_TOAST_TIMEOUT_MS = 15_000

const queue = new ToastQueue<ToastOptions & { text: Message }>()

/**
 * Replaces the previous toast, so that "Undo" always refers to the most recent action. An error toast has no timeout.
 */
export function showToast(text: Message, options: ToastOptions = {}): void {
  queue.clear()
  queue.add(
    { text, ...options },
    { timeout: options.isError ? undefined : options.action ? ACTION_TOAST_TIMEOUT_MS : TOAST_TIMEOUT_MS },
  )
}

/** Publishes the toast's height as `--toast-height`, for which the screen and dialogs reserve space. */
function observeToastHeight(element: HTMLElement | null) {
  if (!element) return undefined
  const { style } = document.documentElement
  const updateHeight = () => style.setProperty('--toast-height', `${element.offsetHeight}px`)
  const observer = new ResizeObserver(updateHeight)
  observer.observe(element)
  updateHeight()
  return () => observer.disconnect()
}

export function Toasts() {
  const t = useT()
  return (
    <ToastRegion queue={queue} className="toasts">
      {({ toast: queuedToast }) => {
        const { text, isError, action } = queuedToast.content
        const handleAction = () => {
          queue.close(queuedToast.key)
          return action?.run()
        }
        return (
          <Toast ref={observeToastHeight} toast={queuedToast} className="toast row">
            {isError ? (
              <CircleAlert aria-hidden color="var(--error)" />
            ) : (
              <CircleCheck aria-hidden color="var(--success)" />
            )}
            <ToastContent className="grow">
              <Text slot="title">{t(text)}</Text>
            </ToastContent>
            {action && <Button onPress={handleAction}>{t(action.label)}</Button>}
            <Button slot="close" variant="quiet" icon={X} aria-label={t('common.close')} />
          </Toast>
        )
      }}
    </ToastRegion>
  )
}
