import { isDeepStrictEqual } from 'node:util'
import { isInCodeBlock } from '../../../shared/checks/contents/links.ts'
import type { ProposedChange } from '../../../shared/changes/change.ts'
import { getCalledNames } from '../../../shared/composition/called-skills.ts'
import { createNameFromTitle } from '../../../shared/editor/names.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { mergeInstructions, replacePaths } from '../../../shared/restructuring/merge.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import type { TreeNode } from '../../changes/history/tree.ts'
import type { LibraryState } from '../../library/state.ts'
import { isWithin } from '../../platform/paths.ts'
import { resolveRealPath } from '../../platform/real-path.ts'
import { planSkillReplacement } from '../overlaps/remove.ts'
import { assertRestrictionsRetained, findManualOnlySetting } from './restrictions.ts'
import {
  createCopyStep,
  createNewFileStep,
  createSkillFileStep,
  readEntries,
  resolveLinkTarget,
  setDescription,
} from './skill-entries.ts'

/** No script depends on where these are, so a conflict moves only that file. */
const STANDALONE_FILE =
  /^(?:(?:readme|licen[cs]e|notice|changelog)(?:(?:[._][a-z]{2}(?:[-_][a-z]+)?)?\.(?:md|txt|rst))?$|agents\/openai\.yaml$|evals\/)/i

/** Throws `UserFacingError` if a symlink of `retained` would dangle once `absorbed` is in the trash. */
function assertNoLinkIntoAbsorbed(
  retained: Skill,
  absorbed: Skill,
  names: Record<'retained' | 'absorbed', string>,
): void {
  for (const [file, node] of readEntries(retained))
    if (
      node.type === 'link' &&
      isWithin(absorbed.path, resolveRealPath(resolveLinkTarget(retained, file, node.target)))
    )
      throw new UserFacingError('merge.linksInto', { ...names, file })
}

/** Maps each entry of `absorbed` to its path in `retained`. A conflict moves the files together, as they may import each other. */
function planFileMoves(retained: Skill, absorbed: Skill) {
  const entries = readEntries(absorbed)
  // Some file systems are case-insensitive.
  const existingEntries = new Map(
    [...readEntries(retained)].map(([file, node]) => [file.toLowerCase(), { file, node }]),
  )
  function isSameContent(file: string, existing: TreeNode, node: TreeNode): boolean {
    if (existing.type === 'file' && node.type === 'file') return existing.hash === node.hash
    if (existing.type !== 'link' || node.type !== 'link') return false
    // Equal relative targets outside the skills can name different files.
    const location = resolveLinkTarget(absorbed, file, node.target)
    return isWithin(absorbed.path, location)
      ? existing.target === node.target
      : location === resolveLinkTarget(retained, file, existing.target)
  }
  function hasConflict(file: string, node: TreeNode): boolean {
    const existing = existingEntries.get(file.toLowerCase())
    if (!existing) return false
    const areDirectories = existing.node.type === 'folder' && node.type === 'folder'
    return existing.file !== file || !(areDirectories || isSameContent(file, existing.node, node))
  }
  const isTaken = (name: string) =>
    [name, `evals/${name}`].some((file) => existingEntries.has(file) || entries.has(file))
  const subdirectory = createNameFromTitle(absorbed.directoryName, (text) => text, isTaken)
  const movesAll = [...entries].some(([file, node]) => !STANDALONE_FILE.test(file) && hasConflict(file, node))
  const moves = [...entries].map(([from, node]) => {
    const isTestFile = /^evals(?:\/|$)/.test(from)
    const isMoved = hasConflict(from, node) || (movesAll && !isTestFile)
    const movedPath = isTestFile ? from.replace('evals', `evals/${subdirectory}`) : `${subdirectory}/${from}`
    return {
      from,
      node,
      to: isMoved ? movedPath : from,
      isPresent: !isMoved && existingEntries.has(from.toLowerCase()),
    }
  })
  return { moves, subdirectory, movesAll }
}

/** `newPaths` has the new path of each file of `absorbed` that does not keep its own. */
export function planMerge(state: LibraryState, retained: Skill, absorbed: Skill, description: string) {
  const [retainedDoc, absorbedDoc] = [getSkillDocument(retained), getSkillDocument(absorbed)]
  const names = { retained: retainedDoc.name, absorbed: absorbedDoc.name }
  if (`${retained.path}/`.replaceAll('\\', '/').startsWith(`${absorbed.path}/`.replaceAll('\\', '/')))
    throw new UserFacingError('merge.contains', names)
  if (isInCodeBlock(retainedDoc, retainedDoc.text.length - 1)) throw new UserFacingError('merge.unclosedCode', names)
  assertRestrictionsRetained(state, retained, absorbed)
  assertNoLinkIntoAbsorbed(retained, absorbed, names)

  const { moves, subdirectory, movesAll } = planFileMoves(retained, absorbed)
  const entryPaths = new Map(moves.map(({ from, to }) => [from, to]))
  const newPaths = new Map(
    moves.flatMap(({ from, to, node }) => (from === to || node.type === 'folder' ? [] : [[from, to] as const])),
  )
  // Instructions that say "README.md" usually mean the one in the user's project.
  const bundledPaths = [...newPaths].filter(([from]) => !STANDALONE_FILE.test(from))
  const encodedPaths = bundledPaths.map(([from, to]) => [encodeURI(from), encodeURI(to)] as const)
  const absorbedBody = replacePaths(absorbedDoc.body, new Map([...encodedPaths, ...bundledPaths])).replaceAll(
    `skills/${absorbed.directoryName}/`,
    () => `skills/${retained.directoryName}/`,
  )
  const text = mergeInstructions(retainedDoc, absorbedDoc, absorbedBody, movesAll ? subdirectory : undefined)

  // A field such as `allowed-tools` or `hooks` grants permissions, so it is saved as text and not applied.
  const unappliedFields = Object.keys(absorbedDoc.fields).filter(
    (field) =>
      field !== 'name' &&
      field !== 'description' &&
      !isDeepStrictEqual(absorbedDoc.fields[field], retainedDoc.fields[field]),
  )
  const headerFile = `${subdirectory}/metadata-original.txt`
  const header = absorbedDoc.text.slice(absorbedDoc.frontMatterSpan?.from ?? 0, absorbedDoc.frontMatterSpan?.to ?? 0)
  const callerNames = state.skills
    .filter((skill) => skill !== absorbed && getCalledNames(getSkillDocument(skill)).has(names.absorbed))
    .map((skill) => getSkillDocument(skill).name)
  const becomesManualOnly = findManualOnlySetting(state, retained, absorbed) !== undefined
  const { steps: removalSteps, agentsLosingSkill } = planSkillReplacement(state, retained, absorbed, {
    acceptsManualOnly: becomesManualOnly,
  })
  const change: ProposedChange = {
    reason: 'edit',
    title: createMessage('merge.change', names),
    steps: [
      createSkillFileStep(retained, setDescription(text, description, names.retained)),
      ...moves.flatMap(({ from, node, isPresent }) =>
        isPresent ? [] : createCopyStep(absorbed, from, node, retained.path, entryPaths),
      ),
      ...(unappliedFields.length > 0 ? [createNewFileStep(retained.path, headerFile, header)] : []),
      ...removalSteps,
    ],
    warnings: [
      becomesManualOnly && createMessage('merge.becomesManualOnly', names),
      unappliedFields.length > 0 &&
        createMessage('merge.fields', { ...names, fields: unappliedFields, file: headerFile }),
      callerNames.length > 0 &&
        names.absorbed !== names.retained &&
        createMessage('merge.callers', { ...names, callers: callerNames }),
      agentsLosingSkill.length > 0 &&
        createMessage('merge.agents', {
          ...names,
          agents: state.agents.filter(({ id }) => agentsLosingSkill.includes(id)).map(({ name }) => name),
        }),
    ].filter((warning) => warning !== false),
  }
  return { change, newPaths }
}
