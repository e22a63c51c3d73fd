import { en } from '../shared/messages/en/index.ts'
import type { Language } from '../shared/messages/message.ts'
import { createTranslator, type Translate } from '../shared/messages/translator.ts'
import { zh } from '../shared/messages/zh/index.ts'
import { useLibrary, type LibraryView } from './library.ts'

const translators: Partial<Record<Language, Translate>> = {}
const getTranslator = ({ settings: { resolvedLanguage } }: LibraryView) =>
  (translators[resolvedLanguage] ??= createTranslator(resolvedLanguage, { en, zh }[resolvedLanguage]))

export const useT = (): Translate => useLibrary(getTranslator)
export const useLanguage = (): Language => useLibrary((view) => view.settings.resolvedLanguage)

/** The equivalent of `useT` for code outside components. */
export const translateMessage: Translate = (...args) => getTranslator(useLibrary.getState())(...args)
