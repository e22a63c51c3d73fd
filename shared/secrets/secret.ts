import type { Span } from '../skill/text-edit.ts'

/** `known-format` and `private-key` are detected by their value, `token` and `password` by their context. */
export type SecretKind = 'known-format' | 'private-key' | 'token' | 'password'

export interface Secret extends Span {
  readonly kind: SecretKind
}
