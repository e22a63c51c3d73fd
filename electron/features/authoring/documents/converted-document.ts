import type { Message } from '../../../../shared/messages/message.ts'

export interface ConvertedDocument {
  readonly text: string
  readonly omissions: readonly Message[]
}

export interface ConversionRequest {
  readonly format: 'docx' | 'pdf'
  readonly bytes: Uint8Array
  /** The file name, for error messages. */
  readonly name: string
}

export type ConversionResponse = { readonly document: ConvertedDocument } | { readonly error: Message }

/** The subdirectory of the bundle with the character maps of CJK fonts that a PDF names without embedding a map. */
export const CHARACTER_MAPS_DIRECTORY = 'cmaps'
