import { createContext, use, useEffect, useRef, useState, type SetStateAction } from 'react'

/** In memory only, because a draft can hold an API key. */
const drafts = new Map<string, unknown>()

/** The input state of one open dialog. */
export interface DialogScope {
  /** The keys that `useDialogDraft` has registered. */
  readonly draftKeys: Set<string>
  /** The text fields that have received input. */
  readonly editedFields: Set<HTMLInputElement | HTMLTextAreaElement>
  /** Closes the dialog and deletes its drafts. */
  cancelDialog(): void
}

export const DialogScopeContext = createContext<DialogScope | undefined>(undefined)

export function deleteDrafts({ draftKeys }: DialogScope): void {
  for (const key of draftKeys) drafts.delete(key)
}

export const hasUnretainedText = ({ draftKeys, editedFields }: DialogScope) =>
  draftKeys.size === 0 && [...editedFields].some(({ value }) => value.trim() !== '')

/**
 * `useState` whose value survives Back, Escape and the close icon. Completing or cancelling the dialog deletes it.
 * `keyParts` identifies the field and the object that it edits, and must not change while the component is mounted.
 */
export function useDialogDraft<Value>(keyParts: readonly unknown[], initialValue: Value) {
  const scope = use(DialogScopeContext)
  const [key] = useState(() => JSON.stringify(keyParts))
  const [value, setValue] = useState(() => (drafts.has(key) ? (drafts.get(key) as Value) : initialValue))
  useEffect(() => void scope?.draftKeys.add(key), [scope, key])
  const latestValue = useRef(value)
  function setDraft(action: SetStateAction<Value>) {
    latestValue.current = action instanceof Function ? action(latestValue.current) : action
    drafts.set(key, latestValue.current)
    setValue(latestValue.current)
  }
  return [value, setDraft] as const
}
