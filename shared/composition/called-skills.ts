import { isInCrossReferenceSection } from '../checks/contents/links.ts'
import { getCandidateSkillNames, getSkillReferences } from '../checks/library/skill-references.ts'
import { memoize } from '../memoize.ts'
import type { SkillDocument } from '../skill/document.ts'

const VERB = String.raw`(?:\b(?:use|using|invoke|call|run|load|apply|follow|through|to) (?:the )?|(?:使用|调用|运行|交给|按照) ?)`
const NAME = String.raw`[a-z0-9][a-z0-9-]{1,63}`
/** Broader than `getSkillReferences`, because a match counts only if a skill with that name is installed. */
const CALL_PATTERN = new RegExp(
  String.raw`${VERB}[\x60*"]{0,3}(?:[/$](${NAME})|(?=[a-z0-9]{1,63}-)(${NAME}))(?![\w/-]|\.\w)|(?<![\w-])(${NAME})[\x60*"]{0,3}(?: skill\b| ?技能)`,
  'gi',
)

/** Returns the names that the instructions may be calling on. A list of related skills is not a call. */
export const getCalledNames = memoize((doc: SkillDocument): ReadonlySet<string> => {
  const bodyOffset = doc.text.length - doc.body.length
  const mentions = [...doc.body.matchAll(CALL_PATTERN)].map((match) => ({
    name: (match[1] ?? match[2] ?? match[3] ?? '').toLowerCase(),
    from: bodyOffset + match.index,
  }))
  const isCall = ({ from }: { from: number }) => !isInCrossReferenceSection(doc, from)
  return new Set([
    ...mentions.filter(isCall).map(({ name }) => name),
    ...getSkillReferences(doc)
      .filter(isCall)
      .flatMap(({ name }) => getCandidateSkillNames(doc, name)),
  ])
})
