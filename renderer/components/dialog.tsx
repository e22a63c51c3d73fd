import { X } from 'lucide-react'
import { Suspense, use, useEffect, type ReactNode, type SyntheticEvent } from 'react'
import { ButtonContext, DEFAULT_SLOT, Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components'
import { create } from 'zustand'
import { useT } from '../translate.ts'
import { Button } from './button.tsx'
import { deleteDrafts, DialogScopeContext, hasUnretainedText, type DialogScope } from './dialog-draft.ts'
import { installRepeatGuard } from './repeat-guard.ts'
import './dialog.css'

interface DialogOptions {
  /** Set only for a dialog with no input that an accidental click could discard. */
  closeOnOutsidePress?: boolean
}

const useDialogs = create<readonly (DialogOptions & { id: number; content: ReactNode; dismiss(): void })[]>(() => [])
let lastId = 0

export const hasOpenDialog = () => useDialogs.getState().length > 0

/**
 * Resolves with the argument of `close`, or with undefined if the dialog is dismissed. Dialogs can stack. `close`
 * deletes the dialog's drafts. `dismiss`, like Escape, retains them.
 */
export function showDialog<Result = void>(
  renderContent: (close: (result?: Result) => void, dismiss: () => void) => ReactNode,
  options?: DialogOptions,
): Promise<Result | undefined> {
  return new Promise((resolve) => {
    const id = ++lastId
    const scope: DialogScope = { draftKeys: new Set(), editedFields: new Set(), cancelDialog: () => close() }
    function removeDialog(result?: Result) {
      useDialogs.setState((dialogs) => dialogs.filter((dialog) => dialog.id !== id), true)
      resolve(result)
    }
    function close(result?: Result) {
      deleteDrafts(scope)
      removeDialog(result)
    }
    function dismiss() {
      if (!hasUnretainedText(scope)) return removeDialog()
      void showDialog<boolean>((closeConfirmation) => <DiscardDialog onDiscard={() => closeConfirmation(true)} />).then(
        (isConfirmed) => isConfirmed && close(),
      )
    }
    const content = <DialogScopeContext value={scope}>{renderContent(close, dismiss)}</DialogScopeContext>
    useDialogs.setState((dialogs) => [...dialogs, { ...options, id, content, dismiss }], true)
  })
}

/** Asks for confirmation before dismissing a dialog whose typed text is not stored by `useDialogDraft`. */
function DiscardDialog({ onDiscard }: { onDiscard(): void }) {
  const t = useT()
  const footer = (
    <>
      <Button onPress={onDiscard}>{t('dialog.discard.confirm')}</Button>
      <Button slot="close" variant="primary" autoFocus>
        {t('dialog.discard.keepEditing')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('dialog.discard.title')} footer={footer}>
      <p>{t('dialog.discard.hint')}</p>
    </Dialog>
  )
}

export function DialogStack() {
  useEffect(() => installRepeatGuard(), [])
  return useDialogs().map(({ id, content, dismiss, closeOnOutsidePress }) => (
    <ModalOverlay key={id} isOpen isDismissable={closeOnOutsidePress} onOpenChange={dismiss} className="dialog-overlay">
      <Modal className="dialog-frame">
        <Suspense>{content}</Suspense>
      </Modal>
    </ModalOverlay>
  ))
}

interface DialogProps {
  title: string
  size?: 'narrow' | 'medium' | 'wide'
  /** The buttons, with the primary one last. A `<Button slot="close">` cancels the dialog, which deletes its drafts. */
  footer?: ReactNode
  children: ReactNode
}

/** The standard layout for the content passed to `showDialog`. */
export function Dialog({ title, size = 'narrow', footer, children }: DialogProps) {
  const t = useT()
  const scope = use(DialogScopeContext)
  const footerButtons = { slots: { [DEFAULT_SLOT]: {}, close: { onPress: () => scope?.cancelDialog() } } }
  function recordInput({ target }: SyntheticEvent) {
    const isTextField = target instanceof HTMLInputElement && ['text', 'password', 'url'].includes(target.type)
    if (isTextField || target instanceof HTMLTextAreaElement) scope?.editedFields.add(target)
  }
  return (
    <AriaDialog className={`dialog dialog-${size}`}>
      <div className="dialog-header row">
        <Heading slot="title" className="grow">
          {title}
        </Heading>
        <Button slot="close" variant="quiet" icon={X} aria-label={t('common.close')} />
      </div>
      <div className="dialog-body stack" onInput={recordInput}>
        {children}
      </div>
      {footer && (
        <div className="dialog-footer row wrap">
          <ButtonContext value={footerButtons}>{footer}</ButtonContext>
        </div>
      )}
    </AriaDialog>
  )
}
