import { parseClaims } from './claims.ts'
import type { SkillMetadata, TextRange } from './matching.ts'
import { isEnglish, EMBEDDING_MODELS, createIndexedText, type Embeddings, type IndexedText } from './indexed-text.ts'
import { blendVectors } from './vector.ts'

/** Sixteen times the open spec's description limit. */
export const MAX_MATCHED_CHARACTERS = 16_384
const MAX_EXCLUSIONS = 12
const NAME_WEIGHT = 0.45
/** In a longer description, “any” and “all” are qualified by the surrounding text. */
const MAX_CATCH_ALL_TERMS = 24
const CATCH_ALL_PATTERN =
  /\b(?:anything|everything|general[- ]purpose|all[- ]purpose|all[- ]in[- ]one|(?:any|all|every) (?:kinds?|types?|sorts?|things)|(?:any|all|every) (?:[\w-]{1,20} )?(?:tasks?|requests?|questions?|work|writing|text|content|documents?|files?)\b)|任何|所有.{0,8}(?:任务|问题|请求|文[档件本])|各[种类]|一切|通用|万能/i

export const toNameKey = (name: string) => name.toLowerCase().replace(/[\s_-]+/g, '-')

/** A skill preprocessed for matching. */
export class SkillProfile {
  readonly skill: SkillMetadata
  /** The skill's name and then its directory name, with case and separators normalized. */
  readonly nameKeys: readonly [string, ...string[]]
  readonly name: IndexedText
  /** The description without its exclusions. */
  readonly claim: IndexedText
  readonly exclusions: readonly IndexedText[]
  /** True if the skill claims an entire domain, as in “any writing task”. */
  readonly isCatchAll: boolean
  private readonly blendedEmbeddings: Embeddings

  constructor(skill: SkillMetadata) {
    this.skill = skill
    const description = skill.description.slice(0, MAX_MATCHED_CHARACTERS)
    const getRangeText = ({ from, to }: TextRange) => description.slice(from, to)
    const { claims, exclusions } = parseClaims(description, skill.name)
    const name = skill.name
      .slice(0, MAX_MATCHED_CHARACTERS)
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .replace(/[-_:]+/g, ' ')
    const claim = claims.map(getRangeText).join(' ') || name
    const isEnglishClaim = isEnglish(claim)
    this.nameKeys = [toNameKey(skill.name), toNameKey(skill.directoryName ?? skill.name)]
    this.name = createIndexedText(name, isEnglishClaim)
    this.claim = createIndexedText(claim, isEnglishClaim)
    this.exclusions = exclusions.slice(-MAX_EXCLUSIONS).map((range) => createIndexedText(getRangeText(range)))
    this.isCatchAll = this.claim.terms.length <= MAX_CATCH_ALL_TERMS && CATCH_ALL_PATTERN.test(claim)
    this.blendedEmbeddings = { isEnglish: isEnglishClaim, vectors: {} }
  }

  get indexedTexts(): IndexedText[] {
    return [this.name, this.claim, ...this.exclusions]
  }

  /** The weighted blend of the name and claim vectors. */
  get embeddings(): Embeddings {
    for (const model of EMBEDDING_MODELS) {
      if (this.blendedEmbeddings.vectors[model]) continue
      const claim = this.claim.vectors[model]
      const name = this.name.vectors[model]
      if (claim && name) this.blendedEmbeddings.vectors[model] = blendVectors(claim, name, NAME_WEIGHT)
    }
    return this.blendedEmbeddings
  }
}

export const isSameDescription = (a: SkillProfile, b: SkillProfile) =>
  a.skill.description !== '' && a.skill.description === b.skill.description
