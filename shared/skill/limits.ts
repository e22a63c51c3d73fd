/** The open spec's limits. `RECOMMENDED_MAX_BODY_LINES` is only a recommendation: no agent rejects a longer body. */
export const MAX_NAME_CHARACTERS = 64
export const MAX_DESCRIPTION_CHARACTERS = 1024
export const RECOMMENDED_MAX_BODY_LINES = 500

export const isSpecName = (name: string) =>
  name.length <= MAX_NAME_CHARACTERS && /^[a-z0-9]+(?:-[a-z0-9]+)*$/.test(name)

/**
 * Converts `name` to lowercase Latin letters, digits and single hyphens, which every agent and upload target accepts.
 */
export function slugifyName(name: string): string {
  const letters = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
  return letters
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, MAX_NAME_CHARACTERS)
    .replace(/^-|-$/g, '')
}
