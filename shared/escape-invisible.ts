/** Returns a visible, inert representation of an invisible `character`. */
export const formatCodePoint = (character: string) =>
  `‹U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}›`

/** In a name, one of these would reverse the display order of the rest of the line. */
const BIDI_CONTROL_CHARACTERS = /[\u202A-\u202E\u2066-\u2069]/g

export const escapeBidiControls = (text: string) => text.replace(BIDI_CONTROL_CHARACTERS, formatCodePoint)
