import { hash } from 'node:crypto'
import { getBaseName, getFileKind, getSupportingFiles } from '../../../shared/checks/texts.ts'
import { getCalledNames } from '../../../shared/composition/called-skills.ts'
import { createClashPrompt } from '../../../shared/composition/clash-prompt.ts'
import type { Comparison, Relation, ReviewDocument } from '../../../shared/composition/clash-prompt.ts'
import { removePrecedences } from '../../../shared/composition/precedence.ts'
import { memoize } from '../../../shared/memoize.ts'
import { createMessage, type Message } from '../../../shared/messages/message.ts'
import { getPairKey, getPairRequest, type OverlapPair } from '../../../shared/overlaps/pair.ts'
import { hideSecrets } from '../../../shared/secrets/mask.ts'
import { redactFile } from '../../../shared/secrets/redact.ts'
import { decodeBytes, stripBom } from '../../../shared/skill/decode.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { SKILL_FILE_NAME, type Skill, type SkillFiles } from '../../../shared/skill/skill.ts'
import type { SkillGroup } from '../../library/state.ts'
import { createPortablePrompt, type PortablePrompt } from '../../llm/portable-prompt.ts'

const MAX_DOCUMENT_CHARACTERS = 100_000
/** What chat apps accept in one message. A single comparison may exceed it. */
const TARGET_PROMPT_CHARACTERS = 60_000
const MAX_PROMPT_COMPARISONS = 8

export interface SkillDocumentFile extends ReviewDocument {
  readonly skill: Skill
  readonly file: string
  readonly digest: string
  readonly error?: Message
}

export interface PlannedComparison extends Comparison {
  /** A hash of both documents. */
  readonly key: string
  readonly documents: readonly [SkillDocumentFile, SkillDocumentFile]
  readonly error?: Message
}

export interface ClashPrompt extends PortablePrompt {
  readonly comparisons: readonly PlannedComparison[]
}

function createDocument(skill: Skill, file: string, content: string | undefined): SkillDocumentFile {
  const label = `${getSkillDocument(skill).name}/${file}`
  if (content === undefined || content.length > MAX_DOCUMENT_CHARACTERS) {
    const error = createMessage('clash.unreadable', { file: label, limit: MAX_DOCUMENT_CHARACTERS })
    return { skill, file, label, text: '', digest: label, error }
  }
  const text = hideSecrets(stripBom(content)).replaceAll('\r\n', '\n').trim()
  // Blank lines are ignored, since saving a precedence adds one.
  return { skill, file, label, text, digest: hash('sha256', `${label}\n${text.replace(/\n{2,}/g, '\n')}`) }
}

/** Omits saved precedences, so that choosing a leader neither hides a clash from the model nor voids its verdict. */
const getInstructionsDocument = memoize((skill: Skill) => {
  const { text, encoding } = getSkillDocument(skill)
  const isText = encoding !== 'binary' && encoding !== 'unknown'
  return createDocument(skill, SKILL_FILE_NAME, isText ? removePrecedences(text) : undefined)
})

function createComparison(relation: Relation, first: SkillDocumentFile, second: SkillDocumentFile): PlannedComparison {
  const key = `c${hash('sha256', `${first.digest} ${second.digest}`).slice(0, 20)}`
  return { key, relation, documents: [first, second], error: first.error ?? second.error }
}

/** A script that the instructions never name has no statement to contradict. */
export function listScriptComparisons(skill: Skill, files: SkillFiles): PlannedComparison[] {
  const { text } = getSkillDocument(skill)
  const isMentioned = (file: string) => {
    const moduleName = file.includes('/') ? file.replace(/\.\w+$/, '').replaceAll('/', '.') : file
    const names = [getBaseName(file), moduleName].map((name) => RegExp.escape(name))
    return new RegExp(String.raw`(?<![\w-])(?:${names.join('|')})(?![\w-])`).test(text)
  }
  return getSupportingFiles(skill)
    .filter((file) => getFileKind(file) === 'script' && isMentioned(file))
    .flatMap((file) => {
      const bytes = files.readBytes(skill, file)
      const redactedBytes = bytes && redactFile(file, bytes)
      const decoded = redactedBytes && decodeBytes(redactedBytes)
      if (!getBaseName(file).includes('.') && !decoded?.text.startsWith('#!')) return []
      const isText = decoded && decoded.encoding !== 'binary' && decoded.encoding !== 'unknown'
      const script = createDocument(skill, file, isText ? decoded.text : undefined)
      return createComparison({ kind: 'script' }, getInstructionsDocument(skill), script)
    })
}

/** Returns one comparison for each pair that shares a group and either has a call or a reviewed or confirmed overlap. */
export function listPairComparisons(
  groups: readonly SkillGroup[],
  overlaps: readonly OverlapPair[],
  focusedSkill?: Skill,
): PlannedComparison[] {
  const comparisons = new Map<string, PlannedComparison>()
  function addPair(relation: Relation, first: Skill, second: Skill) {
    const pairKey = getPairKey({ a: first.id, b: second.id })
    const isInScope = !focusedSkill || focusedSkill === first || focusedSkill === second
    if (isInScope && !comparisons.has(pairKey) && getSkillDocument(first).name !== getSkillDocument(second).name)
      comparisons.set(
        pairKey,
        createComparison(relation, getInstructionsDocument(first), getInstructionsDocument(second)),
      )
  }
  // Scanning every skill's instructions would delay the Overview. A caller may omit the prefix of a name.
  const unprefixedName = focusedSkill && getSkillDocument(focusedSkill).name.replace(/^[^-]*-/, '')
  const namePattern = new RegExp(RegExp.escape(unprefixedName ?? ''), 'i')
  const mayCallFocusedSkill = (skill: Skill) => skill === focusedSkill || namePattern.test(getSkillDocument(skill).body)
  for (const { skills } of groups) {
    if (focusedSkill && !skills.includes(focusedSkill)) continue
    const skillsByName = Map.groupBy(skills, (skill) => getSkillDocument(skill).name.toLowerCase())
    for (const caller of skills.filter(mayCallFocusedSkill))
      for (const name of getCalledNames(getSkillDocument(caller)))
        for (const callee of skillsByName.get(name) ?? []) addPair({ kind: 'calls' }, caller, callee)
  }
  const skillsById = new Map(groups.flatMap(({ skills }) => skills.map((skill) => [skill.id, skill] as const)))
  for (const pair of overlaps) {
    const [first, second] = [pair.a, pair.b]
      .flatMap((id) => skillsById.get(id) ?? [])
      .sort((x, y) => (getSkillDocument(x).name < getSkillDocument(y).name ? -1 : 1))
    const request = getPairRequest(pair)
    if (first && second && request) addPair({ kind: 'overlap', request: hideSecrets(request) }, first, second)
  }
  return [...comparisons.values()]
}

function countCharacters(comparisons: readonly PlannedComparison[]): number {
  const documents = new Set(comparisons.flatMap((comparison) => comparison.documents))
  return [...documents].reduce((sum, { text }) => sum + text.length, 0)
}

/** Copies of a skill have equal keys, and are reviewed once. */
export function createClashPrompts(comparisons: readonly PlannedComparison[]): ClashPrompt[] {
  const batches: PlannedComparison[][] = []
  for (const comparison of new Map(comparisons.map((entry) => [entry.key, entry])).values()) {
    const batch = batches.at(-1)
    const hasCapacity =
      batch &&
      batch.length < MAX_PROMPT_COMPARISONS &&
      countCharacters([...batch, comparison]) <= TARGET_PROMPT_CHARACTERS
    if (hasCapacity) batch.push(comparison)
    else batches.push([comparison])
  }
  return batches.map((batch) => ({ ...createPortablePrompt(createClashPrompt(batch)), comparisons: batch }))
}
