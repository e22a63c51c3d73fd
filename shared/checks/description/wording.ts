import { removeExclusionSection } from '../../editor/exclusion-section.ts'
import { createWordSet } from '../word-set.ts'

/** Front matter fields, other than `description`, in which authors state when to use a skill. */
export const TRIGGER_FIELDS = ['when_to_use', 'whenToUse', 'triggers', 'trigger']

const ENGLISH_TRIGGER_PHRASE =
  /\b(?:when(?:ever)?|trigger\w*|(?:use[ds]?|invoked?|activates?|appl(?:y|ies)|load|run|call) (?:(?:this|it|the|skill|only|proactively|automatically|tool|immediately) ){0,3}(?:for|to|if|on|in|at|as|with|before|after|during|while|any)|(?:ideal|useful|best|perfect|good|great|designed|intended|suitable|essential) for|if (?:the |a )?(?:user|you|someone|asked)|users? (?:asks?|says?|wants?|needs?|mentions?|requests?)|(?:before|after) \w{2,20}ing|keywords)\b|^for \w|(?:^|[.!] )use \w/i
const CHINESE_TRIGGER_PHRASE =
  /[当當][^。]{0,80}[时時]|[时時后後前][，,]?(?:必须|请|應|应|即可|自动|优先)?(?:使用|用|触发|觸發|调用|調用|启用|激活|加载)|[适適][用合]|用[于於来]|触发|觸發|场景|場景|用[户戶](?:[说說提问問要需想希请請给上输]|明确)|关键词|需要[^。]{0,60}时/

export function hasTriggerPhrase(description: string): boolean {
  const claimText = removeExclusionSection(description)
  return ENGLISH_TRIGGER_PHRASE.test(claimText) || CHINESE_TRIGGER_PHRASE.test(claimText)
}

const OTHER_LANGUAGE =
  /[\u0370-\u1FFF\u3040-\u30FF\uAC00-\uD7AF]|(?:^| )(?:de|la|le|les|el|los|une?|der|die|das|und|für|para|que|di|het|een|för) /

/** The wording rules support English and Chinese, and report nothing for other languages. */
export const isInSupportedLanguage = (description: string) => !OTHER_LANGUAGE.test(description)

/** Counts each Chinese character as three, since it carries about as much information as three Latin letters. */
export const computeWeightedLength = (text: string) => text.length + 2 * (text.match(/[\u3400-\u9FFF]/g)?.length ?? 0)

const GENERIC_ENGLISH_WORDS = createWordSet(
  `a an the this that it its is are be to of for with and or in on at by as my your you me i we our can will any all some
  use used using when whenever if need needed necessary appropriate relevant user want ask related about other etc more new
  help helper helpful assist assistant assistance support useful handy general generic various many different multiple
  kind type sort thing stuff task work working job skill tool util utility utilities ai claude do doe does doing make handle handling
  processe process processing manage provide perform good great better best simple basic powerful everything anything something
  purpose common misc miscellaneous custom variety wide range way get done lot very really test demo temp tmp untitled default main`,
)
const GENERIC_CHINESE_WORDS =
  /帮助|帮忙|协助|辅助|处理|各种|各类|一些|一个|这个|这是|所有|任何|相关|任务|事情|东西|问题|工作|技能|工具|助手|通用|有用|好用|实用|强大|万能|智能|功能|用户|使用|用于|用来|需要|可以|能够|进行|完成|提供|支持|日常|时候|非常|我的|测试|[的了和与及或在是我你很当时等帮做用]/g

/** Returns the approximate number of task-specific words in `text`. */
export function countSpecificWords(text: string): number {
  const latinWords = text.toLowerCase().match(/[a-z\u00E0-\u024F](?:\d{0,2}[a-z\u00E0-\u024F])+/g) ?? []
  const specificLatinWords = latinWords.filter(
    (word) => !GENERIC_ENGLISH_WORDS.has(word) && !GENERIC_ENGLISH_WORDS.has(word.replace(/s$/, '')),
  )
  const chineseCharacterCount = text.replace(GENERIC_CHINESE_WORDS, '').match(/[\u3400-\u9FFF]/g)?.length ?? 0
  return new Set(specificLatinWords).size + chineseCharacterCount / 2
}
