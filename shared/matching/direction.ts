import { memoize } from '../memoize.ts'
import type { SkillProfile } from './profile.ts'
import { extractTerms } from './terms.ts'

const toTerms = (text: string) => extractTerms(text).map(({ term }) => term)

const INVERSE_OPERATIONS = [
  'import export',
  'encode decode',
  'encrypt decrypt',
  'compress decompress',
  'serialize deserialize',
  'upload download',
  'install uninstall',
  'backup restore',
  'onboarding offboarding',
  'zip unzip',
  '导入 导出',
  '加密 解密',
  '上传 下载',
].map(toTerms)

const NAME_CONVERSION = /^(.{1,60}?)(?: to |(?<=[a-z])2(?=[a-z])|转)(.{1,60})$/i
const CLAIM_CONVERSION =
  /\b(?:convert|translate|turn|transform|migrate)s? (.{1,40}?) (?:in)?to ([^.,;]{1,40})|[把将](.{1,20}?)(?:转换?|翻译)[成为]([^。，；]{1,20})/i

interface Direction {
  readonly sourceTerms: readonly string[]
  readonly targetTerms: readonly string[]
}

/** Returns the conversions stated by the name and the claim. Terms on both sides, such as “file”, are omitted. */
const findDirections = memoize(({ name, claim }: SkillProfile): Direction[] =>
  [NAME_CONVERSION.exec(name.text), CLAIM_CONVERSION.exec(claim.text)].flatMap((match) => {
    if (!match) return []
    const source = toTerms(match[1] ?? match[3] ?? '')
    const target = toTerms(match[2] ?? match[4] ?? '')
    return {
      sourceTerms: source.filter((term) => !target.includes(term)),
      targetTerms: target.filter((term) => !source.includes(term)),
    }
  }),
)

/** Returns the operations in the name whose inverse the skill does not also claim, each with that inverse. */
const findOneWayOperations = memoize(({ name, claim }: SkillProfile) =>
  INVERSE_OPERATIONS.flatMap((operations) => [operations, operations.toReversed()]).filter(
    ([operation = '', inverse = '']) =>
      name.terms.includes(operation) && !name.terms.includes(inverse) && !claim.terms.includes(inverse),
  ),
)

const hasCommonTerm = (a: readonly string[], b: readonly string[]) => a.some((term) => b.includes(term))

/** True for pairs such as `pdf-to-word` and `word-to-pdf`, which neither TF-IDF nor the embeddings distinguish. */
export function hasOppositeDirections(a: SkillProfile, b: SkillProfile): boolean {
  return (
    findOneWayOperations(a).some(([, inverse]) =>
      findOneWayOperations(b).some(([operation]) => operation === inverse),
    ) ||
    findDirections(a).some((first) =>
      findDirections(b).some(
        (second) =>
          hasCommonTerm(first.sourceTerms, second.targetTerms) && hasCommonTerm(first.targetTerms, second.sourceTerms),
      ),
    )
  )
}
