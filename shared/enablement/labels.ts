export const MAX_LABEL_CHARACTERS = 60
export const MAX_SETS_PER_REQUEST = 50

/** Returns a set name in its stored form. */
export const normalizeLabelName = (input: string) => input.normalize('NFC').replace(/\s+/g, ' ').trim()

export const toLabelKey = (label: string) => normalizeLabelName(label).toLowerCase()

export const isSameLabel = (a: string, b: string) => toLabelKey(a) === toLabelKey(b)

/** Deduplicates case-insensitively, keeping the first spelling. */
export const dedupeLabels = (labels: readonly string[]) =>
  [...Map.groupBy(labels, toLabelKey).values()].flatMap((duplicates) => duplicates.slice(0, 1))

/** Splits user input at English and Chinese list separators. */
export const splitSetNames = (input: string) =>
  dedupeLabels(
    input
      .split(/[,;，；、\n]/)
      .map((name) => normalizeLabelName(name.trim().replace(/^#/, '')))
      .filter(Boolean),
  )
