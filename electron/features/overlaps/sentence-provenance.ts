import { findGeneratedSentences } from '../../../shared/overlaps/generated-sentences.ts'
import { decodeUtf8 } from '../../../shared/skill/decode.ts'
import { getSkillDocument, parseSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import type { History } from '../../changes/history/history.ts'
import { findSkillFileNode } from '../../changes/history/tree.ts'
import type { VersionManifest } from '../../changes/history/version-store.ts'

export const listTemplateSentences = (description: string) =>
  findGeneratedSentences(description).map(({ text }) => text)

/**
 * Returns the sentences of `skill` that have the form of a template, but that no resolution in `history` added. The form
 * alone proves nothing: an author can write the same words.
 */
export function findAuthorSentences(history: History, skill: Skill): string[] {
  const sentences = listTemplateSentences(getSkillDocument(skill).description)
  if (sentences.length === 0) return []
  function readSentences(version?: VersionManifest): string[] | undefined {
    const node = version && findSkillFileNode(version.tree)
    const bytes = node && history.objects.findObject(node.hash)
    return bytes && listTemplateSentences(parseSkillDocument(decodeUtf8(bytes), skill.directoryName).description)
  }
  const key = history.keys.getKey(skill.path)
  const versions = history.records
    .listVersionIds(key)
    .map((id) => history.records.findVersion(key, id))
    .filter((version) => version?.reason !== 'unsaved')
  const addedSentences = versions.flatMap((version, i) => {
    const previousSentences = version?.reason === 'settle' && readSentences(versions[i + 1])
    return previousSentences ? (readSentences(version) ?? []).filter((text) => !previousSentences.includes(text)) : []
  })
  return sentences.filter((text) => !addedSentences.includes(text))
}
