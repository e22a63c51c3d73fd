import { findSecrets, MAX_SECRET_CONTEXT_LENGTH } from '../secrets/find.ts'
import { maskSecrets } from '../secrets/mask.ts'
import type { SkillDraft } from './skill-draft.ts'

const MAX_LABEL_CHARACTERS = 120

/** Returns the start of `text` for a list. It is masked before it is cut, since a partial secret is not detected. */
export const formatLabel = (text: string) =>
  maskSecrets(text.slice(0, MAX_LABEL_CHARACTERS + MAX_SECRET_CONTEXT_LENGTH)).slice(0, MAX_LABEL_CHARACTERS)

function mapStrings(draft: SkillDraft, transform: (text: string) => string): SkillDraft {
  return JSON.parse(JSON.stringify(draft), (key, value: unknown) =>
    typeof value === 'string' && key !== 'id' ? transform(value) : value,
  ) as SkillDraft
}

/** Counts distinct values, because a reference file repeats lines of the source. */
export function countDraftSecrets(draft: SkillDraft): number {
  const values = new Set<string>()
  mapStrings(draft, (text) => {
    for (const { from, to, kind } of findSecrets(text)) values.add(kind === 'private-key' ? kind : text.slice(from, to))
    return text
  })
  return values.size
}

export function removeDraftSecrets(draft: SkillDraft): SkillDraft {
  return mapStrings(draft, (text) =>
    findSecrets(text).reduceRight((rest, { from, to }) => `${rest.slice(0, from)}<removed>${rest.slice(to)}`, text),
  )
}
