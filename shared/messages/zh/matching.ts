import type { matching as english } from '../en/matching.ts'
import type { Translation } from '../message.ts'

export const matching: Translation<typeof english> = {
  'matching.overlaps': '找出争抢同类请求的技能',
  'matching.route': '估计一条请求会交给哪个技能，无需模型账号',
  'matching.option.top': '给出最相近的 N 对，无论是否构成重叠',
  'matching.option.query': '一条请求',
  'matching.badTop': '--top 需要一个整数（例如 20），而不是“{{given}}”。',
  'matching.needQuery': '请用 --query 给出一条请求，或用 --queries 给出请求文件，二者选一。',
  'matching.wordsOnly': '匹配模型不可用，因此只比较用词。换了说法或语言的重叠可能会漏掉。',
  'matching.kind.copies': '互为副本',
  'matching.kind.same-name': '名称相同',
  'matching.kind.same-job': '声称做同一件事',
  'matching.kind.broad-narrow': '{{broad}} 范围太宽，会抢走另一个的请求',
  'matching.kind.confusable-names': '名称容易混淆',
  'matching.notFlagged': '不够相近，不构成重叠',
  'matching.accepted': '你已表示用哪个都可以',
  'matching.acceptedHidden_other': '另有 {{count}} 对未列出：你已表示用哪个都可以。',
  'matching.found_other': '{{skills}}中有 {{count}} 处重叠',
  'matching.pick': '可能选用：{{name}}（估计）',
  'matching.noPick': '没有合适的技能（估计）',
  'matching.indexing': '首次读取技能：{{percent}}%',
}
