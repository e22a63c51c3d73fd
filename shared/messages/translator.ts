import { createInstance } from 'i18next'
import { escapeBidiControls } from '../escape-invisible.ts'
import type { Language, Message, MessageId, MessageValue, MessageValues } from './message.ts'

/** The Chinese conjunction has no spaces, which makes adjacent Latin names hard to tell apart. */
function formatList(listFormat: Intl.ListFormat, items: readonly string[]): string {
  const separator = /[!-~]$/.test(items.at(-2) ?? '') || /^[!-~]/.test(items.at(-1) ?? '') ? ' 和 ' : '和'
  return listFormat
    .formatToParts(items)
    .map(({ type, value }) => (type === 'literal' && value === '和' ? separator : value))
    .join('')
}

export type Translate = (message: Message | MessageId, values?: MessageValues) => string

export function createTranslator(language: Language, catalog: Readonly<Record<string, string>>): Translate {
  const i18next = createInstance({
    lng: language,
    resources: { [language]: { translation: catalog } },
    keySeparator: false,
    nsSeparator: false,
    initAsync: false,
    // React and the terminal writer each do their own escaping.
    interpolation: { escapeValue: false },
  })
  void i18next.init()
  let listFormat: Intl.ListFormat | undefined

  function formatValue(value: MessageValue): string | number {
    if (typeof value !== 'object') return value
    if ('id' in value) return translate(value)
    // Creating the first `Intl.ListFormat` loads locale data, which takes 10 ms.
    return value.length > 1 ? formatList((listFormat ??= new Intl.ListFormat(language)), value) : (value[0] ?? '')
  }

  const translate: Translate = (message, values) => {
    if (typeof message !== 'string') return translate(message.id, message.values)
    const replacements = Object.fromEntries(
      Object.entries(values ?? {}).map(([name, value]) => [name, formatValue(value)]),
    )
    const count = typeof replacements.count === 'number' ? replacements.count : undefined
    return escapeBidiControls(i18next.t(message, { replace: replacements, count }))
  }
  return translate
}
