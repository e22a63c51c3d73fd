import type { Language } from './message.ts'
import { createTranslator, type Translate } from './translator.ts'

/** Lazily imports only the message catalog for `language`. */
export async function loadTranslator(language: Language): Promise<Translate> {
  const catalog = language === 'zh' ? (await import('./zh/index.ts')).zh : (await import('./en/index.ts')).en
  return createTranslator(language, catalog)
}
