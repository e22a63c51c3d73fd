import { findSecrets, type Secret } from './find.ts'

const VISIBLE_PREFIX_LENGTH = 4

/** A long key keeps its prefix, which identifies its issuer. A password or private key is masked entirely. */
export const getMaskStart = ({ from, to, kind }: Secret) =>
  (kind === 'known-format' || kind === 'token') && to - from >= 20 ? from + VISIBLE_PREFIX_LENGTH : from

export function applyMasks(text: string, secrets: readonly Secret[]): string {
  let masked = ''
  let copiedTo = 0
  for (const secret of secrets) {
    const start = getMaskStart(secret)
    masked += text.slice(copiedTo, start) + '•'.repeat(secret.to - start)
    copiedTo = secret.to
  }
  return masked + text.slice(copiedTo)
}

/** Returns `text` with each secret replaced by the same number of `•`, so that offsets stay valid. */
export const maskSecrets = (text: string) => applyMasks(text, findSecrets(text))

export const SECRET_PLACEHOLDER = '[secret]'

/** A reply may quote the placeholder, whereas a reply that contains a mask is rejected. */
export const hideSecrets = (text: string) => maskSecrets(text).replace(/•{3,}/g, SECRET_PLACEHOLDER)

/** Whether `text` contains a mask, even one that a model has shortened. */
export const hasMask = (text: string) => text.includes('•••')
