import fs from 'node:fs'
import path from 'node:path'
import type { ProposedChange, ChangeStep, VersionLabel } from '../../../shared/changes/change.ts'
import { addChangelogEntry } from '../../../shared/changes/changelog.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { decodeBytesStrictly } from '../../../shared/skill/decode.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { setField } from '../../../shared/skill/edit-field.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { toFields } from '../../../shared/skill/yaml.ts'

export interface ReleaseOptions {
  readonly label: VersionLabel
  readonly number?: string
  readonly logs: boolean
}

/** The specification puts `version` under `metadata`. A skill that already has a top-level `version` keeps it there. */
const hasTopLevelVersion = (skill: Skill) => getSkillDocument(skill).fields.version !== undefined

export function getVersionNumber(skill: Skill): string | undefined {
  const { fields, text } = getSkillDocument(skill)
  const value = hasTopLevelVersion(skill) ? fields.version : toFields(fields.metadata)?.version
  if (typeof value !== 'number') return typeof value === 'string' ? value : undefined
  // YAML parses an unquoted 1.10 as the number 1.1.
  const versionLiterals = [...text.matchAll(/\bversion: {1,9}([\d.]{1,20})/g)].map((match) => match[1])
  return versionLiterals.find((digits) => Number(digits) === value) ?? String(value)
}

function createEditStep(
  skill: Skill,
  file: string,
  base: Uint8Array | null,
  transformText: (text: string) => string,
): ChangeStep {
  const text = base ? decodeBytesStrictly(base, 'utf-8') : ''
  if (text === undefined) throw new UserFacingError('naming.notUtf8', { file })
  return { kind: 'write', directory: skill.path, file, base, bytes: new TextEncoder().encode(transformText(text)) }
}

export function createReleaseChange(skill: Skill, { label, number, logs }: ReleaseOptions, now: Date): ProposedChange {
  const { source } = skill
  if (source.kind !== 'file' || (logs && skill.isStandaloneFile)) throw new UserFacingError('naming.needsFolder')
  const steps: ChangeStep[] = []
  if (number !== undefined) {
    const field = hasTopLevelVersion(skill) ? 'version' : ['metadata', 'version']
    steps.push(createEditStep(skill, source.fileName, source.bytes, (text) => setField(text, field, number)))
  }
  if (logs) {
    const file = skill.files.find((name) => name.toLowerCase() === 'changelog.md')
    const base = file ? fs.readFileSync(path.join(skill.path, file)) : null
    // The `sv` locale formats dates as ISO 8601, in the local time zone.
    const date = now.toLocaleDateString('sv')
    steps.push(
      createEditStep(skill, file ?? 'CHANGELOG.md', base, (text) => addChangelogEntry(text, label, date, number)),
    )
  }
  return { reason: 'named', title: createMessage('naming.title', { name: label.name }), label, steps }
}
