import type { ListingEvent } from './event.ts'

const FILE_SUFFIX = /(?:^| )\(file: [^\n]{1,4096}\)$/
const ALIAS_SUFFIX = / \([^()]{1,200}\)$/

function parseEntries({ text, names }: ListingEvent): Map<string, string> {
  const listedNames = names && new Set(names)
  const descriptions = new Map<string, string>()
  let currentName: string | undefined
  for (const line of text.split('\n')) {
    const [label = '', ...parts] = line.slice(2).split(': ')
    const name = listedNames?.has(label) ? label : label.replace(ALIAS_SUFFIX, '')
    const description = parts.join(': ')
    if (line.startsWith('- ') && (listedNames?.has(name) ?? (!/\s/.test(name) || FILE_SUFFIX.test(description)))) {
      descriptions.set(name, description.replace(FILE_SUFFIX, ''))
      // Codex ends each entry with its file, and has other text after the list.
      currentName = FILE_SUFFIX.test(description) ? undefined : name
    } else if (currentName !== undefined) descriptions.set(currentName, `${descriptions.get(currentName)}\n${line}`)
  }
  return descriptions
}

/**
 * Maps each name that the model received to its description, which is empty for a name alone. Undefined if `events` hold
 * no complete listing in a known format.
 */
export function parseRecordedListing(events: readonly ListingEvent[]): ReadonlyMap<string, string> | undefined {
  if (!events[0]?.isComplete) return undefined
  const descriptions = new Map(events.flatMap((event) => [...parseEntries(event)]))
  return descriptions.size > 0 ? descriptions : undefined
}
