import type { Language } from '../../shared/messages/message.ts'
import type { Theme } from '../../shared/settings.ts'

/** Operations that require Electron's main process. */
export interface MainProcessApi {
  /** Uses the system's proxy settings and certificates. Responses are buffered, not streamed. */
  fetch: typeof fetch
  moveToTrash(path: string): Promise<void>
  revealInFileManager(path: string): Promise<void>
  openWebLink(url: string): Promise<void>
  copyText(text: string): Promise<void>
  setAppearance(appearance: { language: Language; theme: Theme }): Promise<void>
  showSystemNotice(notice: { title: string; body: string }): Promise<void>
  pickDirectory(): Promise<string | undefined>
  pickFiles(options: { extensions?: string[]; allowMultiple?: boolean }): Promise<string[]>
  pickSavePath(fileName: string): Promise<string | undefined>
  /** Returns Base64 ciphertext, or undefined if the system has no keyring. */
  encryptSecret(secret: string): Promise<string | undefined>
  decryptSecret(encrypted: string): Promise<string>
}
