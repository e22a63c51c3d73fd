import { CHINESE_EXAMPLES } from './chinese.ts'
import { ENGLISH_EXAMPLES } from './english.ts'

/** The example library, by path. Its overlaps and defects are deliberate, so that every screen has data to show. */
export const EXAMPLE_FILES: Readonly<Record<string, string>> = { ...ENGLISH_EXAMPLES, ...CHINESE_EXAMPLES }
