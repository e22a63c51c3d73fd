import { useEffect } from 'react'
import { invokeRequest } from '../ipc-client.ts'

/** A preview retains all of its files in memory, so this releases it on unmount or when `id` changes. */
export function usePreviewCleanup(id?: string): void {
  useEffect(() => () => void (id && invokeRequest('closePreview', { id })), [id])
}
