/** Locale-independent string order, for deterministic output and prompts. */
export const compareByCodeUnit = (a: string, b: string) => (a < b ? -1 : Number(a > b))
export const compareByName = (a: { name: string }, b: { name: string }) => compareByCodeUnit(a.name, b.name)

export function dedupeByName<Item extends { name: string }>(items: readonly Item[]): Item[] {
  const seenNames = new Set<string>()
  return items.filter(({ name }) => !seenNames.has(name) && seenNames.add(name))
}
