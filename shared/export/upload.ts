import anyAscii from 'any-ascii'
import { dump } from 'js-yaml'
import { createNameFromTitle } from '../editor/names.ts'
import { createMessage, UserFacingError, type Message } from '../messages/message.ts'
import type { SkillDocument } from '../skill/document.ts'
import { MAX_DESCRIPTION_CHARACTERS } from '../skill/limits.ts'
import { toFields, parseYaml } from '../skill/yaml.ts'

const UPLOAD_FIELDS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools']
const MAX_COMPATIBILITY_CHARACTERS = 500
const RESERVED_WORD = /claude|anthropic/gi

export interface UploadConversion {
  readonly name: string
  readonly text: string
  readonly adjustments: readonly Message[]
}

const toFieldString = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value))

/**
 * Parses the field as leniently as any agent does, and accepts its other spellings, since the author's intent is the
 * same.
 */
export const hasManualOnlyField = ({ fields }: SkillDocument) =>
  Object.entries(fields).some(
    ([key, value]) => /^disable[-_]?model[-_]?invocation$/i.test(key) && /^(?:true|yes|on|1)$/i.test(String(value)),
  )

/**
 * Counts UTF-16 code units, which are never fewer than characters, and cuts at a sentence end if one is near `limit`.
 */
function truncateText(text: string, limit: number): string {
  if (text.length <= limit) return text
  const head = text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, '')
  const end = Math.max(...['. ', '。', '! ', '? '].map((terminator) => head.lastIndexOf(terminator)))
  return end > limit * 0.8 ? head.slice(0, end + 1) : `${head.trimEnd()}…`
}

function removeReservedWords(name: string): string {
  const strippedName = name.replace(RESERVED_WORD, ' ')
  return strippedName === name ? name : removeReservedWords(strippedName)
}

function createUploadName({ name }: SkillDocument, hasNameConflict: (name: string) => boolean): string {
  const asciiName = createNameFromTitle(name, anyAscii, () => false)
  return createNameFromTitle(removeReservedWords(asciiName), anyAscii, hasNameConflict)
}

/**
 * Claude's validator ends the front matter at the first line of dashes, and parses it as YAML 1.1, where `no` is not a
 * string.
 */
function hasCanonicalFrontMatter({ text, frontMatterSpan, problems, encoding, fields }: SkillDocument): boolean {
  const isClean =
    encoding === 'utf-8' && problems.length === 0 && text.startsWith('---\n') && frontMatterSpan !== undefined
  return (
    isClean &&
    parseYaml(text.slice(frontMatterSpan.from, frontMatterSpan.to)).ok &&
    !/^(?:y|n|yes|no|on|off|[\d-]+)$/.test(toFieldString(fields.name))
  )
}

/**
 * Converts the skill file to the format that Claude's upload accepts. A file that is already valid is preserved byte
 * for byte.
 */
export function convertSkillForUpload(
  doc: SkillDocument,
  hasNameConflict: (name: string) => boolean = () => false,
): UploadConversion {
  const isUnparsable = doc.problems.some(({ kind }) => /^header-(?:is-code|too-complex|unreadable)$/.test(kind))
  if (isUnparsable || doc.encoding === 'unknown' || doc.encoding === 'binary')
    throw new UserFacingError('export.unreadable')
  if (!doc.description) throw new UserFacingError('export.noDescription')

  const adjustments: Message[] = []
  const recordAdjustment = (before: unknown, after: string, note: Message) => {
    if (before !== after) adjustments.push(note)
    return after
  }
  const name = createUploadName(doc, hasNameConflict)
  recordAdjustment(doc.name, name, createMessage('export.renamed', { name }))

  const { when_to_use: whenToUse, ...otherFields } = doc.fields
  const fullDescription =
    typeof whenToUse === 'string' && whenToUse.trim() ? `${doc.description} ${whenToUse.trim()}` : doc.description
  recordAdjustment(doc.description, fullDescription, createMessage('export.whenJoined'))
  const escapedDescription = fullDescription.replace(/[-=]>/g, '→').replaceAll('<', '‹').replaceAll('>', '›')
  recordAdjustment(fullDescription, escapedDescription, createMessage('export.brackets'))
  const limit = MAX_DESCRIPTION_CHARACTERS
  const description = recordAdjustment(
    escapedDescription,
    truncateText(escapedDescription, limit),
    createMessage('export.shortened', { limit }),
  )

  const entries = Object.entries(typeof whenToUse === 'string' ? otherFields : doc.fields).filter(
    ([, value]) => value !== null,
  )
  const isAccepted = ([key, value]: [string, unknown]) =>
    UPLOAD_FIELDS.includes(key) && (key !== 'metadata' || toFields(value) !== undefined)
  const unsupportedEntries = entries.filter((entry) => !isAccepted(entry))
  const { name: _name, description: _description, ...retainedFields } = Object.fromEntries(entries.filter(isAccepted))
  if (unsupportedEntries.length > 0) {
    adjustments.push(createMessage('export.fieldsMoved', { fields: unsupportedEntries.map(([key]) => key) }))
    const movedFields = Object.fromEntries(unsupportedEntries.map(([key, value]) => [key, toFieldString(value)]))
    retainedFields.metadata = { ...movedFields, ...toFields(retainedFields.metadata) }
  }
  if (retainedFields.compatibility !== undefined) {
    const text = truncateText(
      [retainedFields.compatibility].flat().map(toFieldString).join(', '),
      MAX_COMPATIBILITY_CHARACTERS,
    )
    retainedFields.compatibility = recordAdjustment(
      retainedFields.compatibility,
      text,
      createMessage('export.compatibility'),
    )
  }

  const hasOnlyAccepted = Object.keys(doc.fields).every((key) => UPLOAD_FIELDS.includes(key))
  const isUnchanged =
    adjustments.length === 0 && hasOnlyAccepted && doc.fields.name === name && hasCanonicalFrontMatter(doc)
  if (isUnchanged) return { name, text: doc.text, adjustments }
  const frontMatter = dump(
    { name, description, ...retainedFields },
    { lineWidth: -1, quoteStyle: 'double', forceQuotes: true },
  )
  return {
    name,
    text: `---\n${frontMatter}---\n${doc.body.replace(/\r\n?/g, '\n')}`,
    adjustments: adjustments.length > 0 ? adjustments : [createMessage('export.tidied')],
  }
}
