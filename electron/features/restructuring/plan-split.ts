import fs from 'node:fs'
import path from 'node:path'
import { POLICY_FILE, readCodexFiles } from '../../../shared/agents/codex-files.ts'
import { MANUAL_ONLY_FIELD } from '../../../shared/agents/traits.ts'
import type { ChangeStep, ProposedChange } from '../../../shared/changes/change.ts'
import { createNameFromTitle } from '../../../shared/editor/names.ts'
import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import type { SplitPlan } from '../../../shared/restructuring/split-plan.ts'
import { hasSubstitution, splitInstructions } from '../../../shared/restructuring/split.ts'
import { stripBom } from '../../../shared/skill/decode.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { setField } from '../../../shared/skill/edit-field.ts'
import { MAX_SKILL_FILE_BYTES, replaceSkillText, SKILL_FILE_NAME, type Skill } from '../../../shared/skill/skill.ts'
import type { TreeNode } from '../../changes/history/tree.ts'
import type { LibraryState } from '../../library/state.ts'
import { computeSkillId } from '../../platform/paths.ts'
import { resolveParentSymlinks } from '../../platform/real-path.ts'
import { requireAvailableName } from '../editor/skill-names.ts'
import { createSwitchSteps } from '../enablement/switch-change.ts'
import { hasManualOnlyField, isManualOnlyInClaudeCode } from './restrictions.ts'
import { createCopyStep, createNewFileStep, createSkillFileStep, readEntries, setDescription } from './skill-entries.ts'

/** These apply to a new skill although no instruction names them. */
const INHERITED_FILE = /^(?:licen[cs]e|notice|requirements|package|pyproject)[^/]*$/i

const listInnerSkills = (entries: ReadonlyMap<string, TreeNode>) =>
  [...entries.keys()].filter((file) => file.endsWith(`/${SKILL_FILE_NAME}`)).map((file) => path.posix.dirname(file))

/**
 * Returns the entries that `text` needs, directly or through other files. A Markdown file is taken alone. Any other
 * file brings its whole top-level directory, because scripts import each other without naming files.
 */
function findNeededEntries(state: LibraryState, skill: Skill, entries: ReadonlyMap<string, TreeNode>, text: string) {
  const readText = (file: string, node = entries.get(file)) => {
    if (node?.type === 'link') return node.target
    const isReadable = node?.type === 'file' && node.size <= MAX_SKILL_FILE_BYTES
    return isReadable ? fs.readFileSync(path.join(skill.path, file), 'utf8') : ''
  }
  const excludedDirectories = ['evals', ...listInnerSkills(entries)]
  const candidates = [...entries.keys()].filter(
    (file) => !excludedDirectories.some((directory) => `${file}/`.startsWith(`${directory}/`)),
  )
  const isInherited = (file: string) =>
    INHERITED_FILE.test(file) || (file === POLICY_FILE && readCodexFiles(skill, state.checkContext.files).isManual)
  const neededFiles = new Set(candidates.filter(isInherited))
  const pendingTexts = [text]
  for (const source of pendingTexts) {
    for (const file of candidates) {
      if (neededFiles.has(file)) continue
      const [name, isDirectory] = [path.posix.basename(file), entries.get(file)?.type === 'folder']
      const isNamed = isDirectory
        ? [`${file}/`, `"${name}"`, `'${name}'`, `-m ${name}.`].some((form) => hasBareMention(source, form))
        : source.includes(name) || source.includes(encodeURI(name))
      if (!isNamed) continue
      const root = isDirectory || /\.md$/i.test(file) ? file : file.split('/')[0]
      for (const member of candidates) {
        if (neededFiles.has(member) || !`${member}/`.startsWith(`${root}/`)) continue
        neededFiles.add(member)
        pendingTexts.push(readText(member))
      }
    }
  }
  return [...entries].filter(([file]) => neededFiles.has(file))
}

/** `references/` alone names a directory, whereas `references/a.md` names one file. */
const hasBareMention = (text: string, form: string) =>
  form.endsWith('/')
    ? new RegExp(String.raw`${RegExp.escape(form)}(?![\w.-]*\w[./]\w)`).test(text)
    : text.includes(form)

/** Returns the skill as the scanner will find it: beside the original, wherever that is reachable. */
function createSibling(skill: Skill, name: string, text: string): Skill {
  const locations = skill.locations
    .filter(({ segments }) => segments.length > 0)
    .toSorted((a, b) => Number(a.isLink) - Number(b.isLink))
    .map((location) => ({
      ...location,
      path: path.join(path.dirname(location.path), name),
      segments: location.segments.with(-1, name),
    }))
  if (!locations[0]) throw new UserFacingError('split.noParent')
  const directory = resolveParentSymlinks(locations[0].path)
  return {
    ...replaceSkillText(skill, text),
    id: computeSkillId(directory),
    path: directory,
    directoryName: name,
    locations,
  }
}

/** Disables `siblings` for each agent that has `skill` disabled. */
function createDisablingSteps(state: LibraryState, skill: Skill, siblings: readonly Skill[]): ChangeStep[] {
  const listings = state.listings.filter(({ omitted }) =>
    omitted.some(({ skillId, reason }) => skillId === skill.id && reason === 'switched-off'),
  )
  const requests = state.agents
    .filter(({ switchFile, settings }) => switchFile && !settings.allDisabledBy)
    .flatMap((agent) => {
      const scopes = listings.filter((listing) => listing.agent === agent.id).map(({ project }) => project)
      const projects = scopes.includes(undefined) ? [undefined] : scopes
      return projects.flatMap((project) => siblings.map((sibling) => ({ agent, skill: sibling, on: false, project })))
    })
  return createSwitchSteps(requests, { files: state.checkContext.files })
}

function validatePlan(state: LibraryState, { targets, skills }: SplitPlan): void {
  if (targets.slice(1).every((target) => target === 'keep' || target === 'shared'))
    throw new UserFacingError('split.nothing')
  for (const [index, { name }] of skills.entries()) {
    requireAvailableName(state.skills, name)
    if (skills.findIndex((other) => other.name === name) !== index)
      throw new UserFacingError('editor.name.taken', { name })
    if (!targets.includes(index, 1)) throw new UserFacingError('split.emptySkill', { name })
  }
}

export function planSplit(
  state: LibraryState,
  skill: Skill,
  plan: SplitPlan,
  toLatin: (text: string) => string,
): ProposedChange {
  validatePlan(state, plan)
  const { text, body, name } = getSkillDocument(skill)
  const frontMatter = text.slice(0, text.length - body.length)
  const entries = readEntries(skill)
  const usedPaths = new Set([...entries.keys()].map((file) => file.toLowerCase()))
  const toReferencePath = (stem: string) => `references/${stem}.md`
  function createReferencePath(title: string): string {
    // A file called skill.md would be loaded as another skill.
    const isTaken = (stem: string) => stem === 'skill' || usedPaths.has(toReferencePath(stem))
    const file = toReferencePath(createNameFromTitle(title, toLatin, isTaken))
    usedPaths.add(file)
    return file
  }
  const result = splitInstructions(body, plan, {
    directoryName: skill.directoryName,
    innerSkills: listInnerSkills(entries),
    createReferencePath,
  })
  const steps = [
    createSkillFileStep(skill, setDescription(frontMatter + result.body, plan.description, name)),
    ...[...result.references].map(([file, content]) => createNewFileStep(skill.path, file, content)),
  ]
  // Some agents do not load a skill that starts with a byte-order mark.
  const inheritedHeader =
    isManualOnlyInClaudeCode(state, skill) && !hasManualOnlyField(skill)
      ? setField(stripBom(frontMatter), MANUAL_ONLY_FIELD, true)
      : stripBom(frontMatter)
  const siblings = plan.skills.map((metadata, index) => {
    // The other fields, such as the license and the allowed tools, are inherited.
    const withoutTriggers = setField(setField(inheritedHeader, 'when_to_use', undefined), 'description', undefined)
    if (!metadata.description.trim()) throw new UserFacingError('split.needsDescription', { name: metadata.name })
    const header = setDescription(setField(withoutTriggers, 'name', metadata.name), metadata.description, metadata.name)
    const skillText = header + result.skillBodies[index]
    const sibling = createSibling(skill, metadata.name, skillText)
    const { path: directory, locations } = sibling
    const linkPaths = new Set(locations.map((location) => resolveParentSymlinks(location.path)))
    linkPaths.delete(directory)
    steps.push(
      { kind: 'create-folder', directory },
      createNewFileStep(directory, SKILL_FILE_NAME, skillText),
      ...findNeededEntries(state, skill, entries, skillText).map(([file, node]) =>
        createCopyStep(skill, file, node, directory),
      ),
      ...[...linkPaths].map((linkPath): ChangeStep => ({ kind: 'create-link', path: linkPath, directory })),
    )
    return sibling
  })
  const warnings = [...result.references].flatMap(([file, content]) =>
    hasSubstitution(content) ? createMessage('split.substitution', { file }) : [],
  )
  steps.push(...createDisablingSteps(state, skill, siblings))
  return { reason: 'edit', title: createMessage('split.change', { name }), steps, warnings }
}
