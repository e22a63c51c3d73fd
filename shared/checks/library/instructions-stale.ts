import { getAgentSettings } from '../../agents/agent.ts'
import { getListingStyle } from '../../agents/presentation.ts'
import { memoize } from '../../memoize.ts'
import { getSkillDocument, parseSkillDocument } from '../../skill/document.ts'
import { getLineAtOffset } from '../../skill/lines.ts'
import { isInCodeBlock } from '../contents/links.ts'
import type { InstructionFile, LibraryCheckContext } from '../finding.ts'
import type { LibraryReport, LibraryRule } from '../rule.ts'
import { TESTED_AGENT_IDS } from '../rule-context.ts'
import { UNLISTED_BUILT_INS } from './built-in-replaced.ts'
import { isDeclaredOptional, stripPluginPrefix } from './needs-other-skill.ts'
import { getSentencePrefix, getSkillReferences, MAX_REFERENCES } from './skill-references.ts'

const NEGATION_OR_EXAMPLE =
  /\b(?:not|never|don['’]t|no longer|avoid|instead of|used to|e\.g\.|example|such as)(?![\w-])[^,;，；]*$|(?:不要|不再|禁止|勿|别|无需|例如|比如)[^,;，；]*$/i
const SENTENCE_BOUNDARY = /[.;!?]\s+\S|[。；！？]\s*\S/

/** A statement such as "The `name` skill handles…", which has no verb before the name. */
const DESCRIBED_SKILL =
  /\b[Tt]he `\/?([a-z][a-z0-9-]{2,63})` skill (?!(?:was|is|has been) (?:removed|deleted|renamed|gone|deprecated))/g

function findMentions(text: string) {
  const doc = parseSkillDocument(text, '')
  const descriptions = text
    .matchAll(DESCRIBED_SKILL)
    .take(MAX_REFERENCES)
    .map(({ 0: match, 1: name = '', index }) => ({ name, from: index + match.indexOf(name, 'the '.length) }))
  return [...getSkillReferences(doc), ...descriptions.filter(({ from }) => !isInCodeBlock(doc, from))]
}

/** Returns the first instruction to use each skill. A skill that is mentioned by its path needs no installation. */
const findInstructions = memoize(({ text }: InstructionFile) => {
  const references = findMentions(text).filter(
    ({ name, from }) =>
      !NEGATION_OR_EXAMPLE.test(getSentencePrefix(text, from)) &&
      !isDeclaredOptional(text, name) &&
      !text.includes(`/${name}/`),
  )
  return [...Map.groupBy(references, ({ name }) => name)].flatMap(([name, [reference]]) => {
    if (!reference) return []
    const lines = text.split('\n')
    const line = text.slice(0, reference.from).split('\n').length
    const lineText = getLineAtOffset(text, reference.from).text
    const isBlockStart = (other = '') => /^\s*(?:$|[-*+#] |#|\d+\. )/.test(other)
    // Removing the line must not remove, or cut through, any other statement.
    const isRemovable =
      !SENTENCE_BOUNDARY.test(lineText) &&
      !references.some((other) => other.name !== name && lineText.includes(other.name)) &&
      isBlockStart(lines[line]) &&
      (isBlockStart(lineText) || !lines[line - 2]?.trim())
    return [{ name, line, isRemovable }]
  })
})

function listKnownNames({ skills, agents }: LibraryCheckContext, project?: string): Set<string> {
  const visibleSkills = skills.filter(
    ({ locations }) => !project || locations.some(({ root }) => (root.project ?? project) === project),
  )
  return new Set(
    [
      ...visibleSkills.flatMap((skill) => [
        getSkillDocument(skill).name,
        skill.directoryName,
        ...skill.locations.flatMap(({ segments }) => segments.slice(-1)),
      ]),
      ...agents.flatMap((agent) => getAgentSettings(agent, project).commands?.map(({ name }) => name) ?? []),
      ...TESTED_AGENT_IDS.flatMap((agent) => getListingStyle(agent).builtIns.map(([name]) => name)),
      ...Object.values(UNLISTED_BUILT_INS).flat(),
    ].map((name) => stripPluginPrefix(name).toLowerCase()),
  )
}

export const instructionsStale: LibraryRule = {
  id: 'instructions-stale',
  severity: 'warning',
  impact: 'selection',
  needs: 'library',
  description: "A project's or the user's CLAUDE.md, AGENTS.md or GEMINI.md says to use a skill that is not installed.",
  check: (library) =>
    (library.instructionFiles ?? [])
      .filter((instructionFile) => findInstructions(instructionFile).length > 0)
      .flatMap((instructionFile) => {
        const { path: file, project } = instructionFile
        const knownNames = listKnownNames(library, project)
        return findInstructions(instructionFile)
          .filter(({ name }) => !knownNames.has(name))
          .map(({ name, line, isRemovable }): LibraryReport => ({
            skills: [],
            about: `${file}:${name}`,
            values: { file, fileName: file.split(/[\\/]/).at(-1) ?? file, name, line },
            repair: isRemovable ? { kind: 'remove-instruction', file, line, name } : undefined,
          }))
      }),
}
