import { EVALS_FILE } from '../evaluation/evals-file.ts'
import { createMessage, type Message } from '../messages/message.ts'
import { setField } from '../skill/edit-field.ts'
import { MAX_DESCRIPTION_CHARACTERS } from '../skill/limits.ts'
import { SKILL_FILE_NAME } from '../skill/skill.ts'
import type { SkillDraft } from './skill-draft.ts'

export const SOURCE_FILE = 'references/source.md'

export interface SkillMetadata {
  readonly name: string
  readonly description: string
}

export function validateDescription(description: string): Message | undefined {
  if (!description.trim()) return createMessage('editor.new.needsDescription')
  return description.length > MAX_DESCRIPTION_CHARACTERS
    ? createMessage('authoring.descriptionTooLong', { length: description.length, limit: MAX_DESCRIPTION_CHARACTERS })
    : undefined
}

/** `instructions` follows the front matter unchanged. */
export function formatSkillText({ name, description }: SkillMetadata, instructions: string): string {
  const frontMatter = setField(setField('', 'name', name), 'description', description)
  return `${frontMatter}\n${instructions}${instructions.endsWith('\n') ? '' : '\n'}`
}

/** Returns the text of each file of the published skill, by relative path. */
export function createSkillTexts(
  { instructions, generation }: Pick<SkillDraft, 'instructions' | 'generation'>,
  metadata: SkillMetadata,
): Map<string, string> {
  const texts = new Map([[SKILL_FILE_NAME, formatSkillText(metadata, instructions)]])
  if (!generation) return texts
  for (const { file, text } of generation.references) texts.set(file, text)
  if (generation.original.instructions.trim()) texts.set(SOURCE_FILE, generation.original.instructions)
  // The format is skill-creator's, so the cases travel with the skill.
  const evals = generation.outputCases.map(({ prompt, checklist }, index) => ({
    id: index + 1,
    prompt,
    expected_output: '',
    files: [],
    expectations: checklist,
  }))
  if (evals.length > 0) texts.set(EVALS_FILE, `${JSON.stringify({ skill_name: metadata.name, evals }, null, 2)}\n`)
  return texts
}
