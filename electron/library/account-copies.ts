import type { AgentSetup } from '../../shared/agents/agent.ts'
import { memoize } from '../../shared/memoize.ts'
import { getSkillDocument, type SkillDocument } from '../../shared/skill/document.ts'
import { getSkillReaders, isReadOnly, type Skill } from '../../shared/skill/skill.ts'
import type { LibraryState } from './state.ts'

const APP_ID = 'claude-desktop'

const isAscii = (text: string) => /^[ -~]+$/.test(text)

/** Drops what the conversion for upload drops from a name, without loading its transliteration tables. */
const toNameKey = (name: string) =>
  name
    .toLowerCase()
    .replace(/claude|anthropic/g, ' ')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim() || name

/** A name in another script is uploaded transliterated, as its directory is named. */
function getUploadKey(skill: Skill): string {
  const { name } = getSkillDocument(skill)
  return toNameKey(isAscii(name) ? name : skill.directoryName)
}

const isOriginal = (skill: Skill, appId: string) =>
  skill.source.kind === 'file' && !isReadOnly(skill) && getSkillReaders(skill).includes(appId)

/** Returns another skill of the app `appId` that is uploaded under the same name as `skill`. */
export const findUploadConflict = ({ skills }: LibraryState, skill: Skill, appId: string): Skill | undefined =>
  skills.find((other) => other !== skill && isOriginal(other, appId) && getUploadKey(other) === getUploadKey(skill))

/** Whether `skill` is Claude Desktop's copy of an upload, which another upload of the same name replaces. */
export function isAccountCopy(agents: readonly AgentSetup[], skill: Skill): boolean {
  return (
    skill.source.kind === 'file' &&
    skill.locations.every(({ root }) => root.kind === 'desktop' && root.readers.includes(APP_ID)) &&
    !agents.find(({ id }) => id === APP_ID)?.settings.vendorSkillNames?.includes(getSkillDocument(skill).name)
  )
}

/** Maps each of `copies` to the editable skill among `skills` that it was uploaded from, if there is one. */
function findOriginals(copies: readonly Skill[], skills: readonly Skill[]): Map<Skill, Skill> {
  const originals = (copies.length > 0 ? skills : []).filter((skill) => isOriginal(skill, APP_ID))
  const byName = Map.groupBy(originals, (skill) => getSkillDocument(skill).name)
  const byKey = Map.groupBy(originals, getUploadKey)
  // If neither the name nor the directory is ASCII, only the content can identify the copy.
  const nonAsciiOriginals = originals.filter(
    (skill) => !isAscii(getSkillDocument(skill).name) && !isAscii(skill.directoryName),
  )
  const listSimilarOriginals = ({ description, body }: SkillDocument) =>
    nonAsciiOriginals.filter((skill) => {
      const document = getSkillDocument(skill)
      return document.description === description || (body.trim() !== '' && document.body.trim() === body.trim())
    })
  return new Map(
    copies.flatMap((copy) => {
      const { name } = getSkillDocument(copy)
      const [original] = byName.get(name) ?? byKey.get(toNameKey(name)) ?? listSimilarOriginals(getSkillDocument(copy))
      return original ? [[copy, original] as const] : []
    }),
  )
}

/** Separates the app's copies that have an editable original, so that the two are one skill in the library. */
export function partitionAccountCopies(
  agents: readonly AgentSetup[],
  entries: Skill[],
): { skills: Skill[]; accountCopies: Skill[] } {
  const originals = findOriginals(
    entries.filter((skill) => isAccountCopy(agents, skill)),
    entries,
  )
  return { skills: entries.filter((skill) => !originals.has(skill)), accountCopies: [...originals.keys()] }
}

const getCopiesByOriginal = memoize(({ accountCopies, skills }: LibraryState) => {
  const originals = findOriginals(accountCopies, skills)
  return Map.groupBy(accountCopies, (copy) => originals.get(copy))
})

/** Returns Claude Desktop's copies of `skill`, one per account. */
export const listAccountCopies = (state: LibraryState, skill: Skill): readonly Skill[] =>
  getCopiesByOriginal(state).get(skill) ?? []
