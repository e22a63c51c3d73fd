import { formatQuote } from '../excerpt.ts'
import { getFieldValueSpan } from '../fields.ts'
import type { SkillRule } from '../rule.ts'

const PLACEHOLDERS = [
  /^[[<({\s]{0,3}(?:TODO|TBD|FIXME|WIP)\b(?! (?:list|app|item|comment|manag|track))|(?<=[.。[(] ?|when |for )(?:TODO|TBD|FIXME)\s?[:：\]]/,
  /^[[<({\s]{0,3}(?:todo|tbd|n\/a|none|null|placeholder|description|test|x{3,}|asdf\w*|\.{3}|…|-+)(?:[:：]|[\]>)}.\s]{0,4}$)/i,
  /^[[<(]?(?:(?:insert|enter|add|your|my|skill|short) (?:a |the |skill )?description|coming soon|fill (?:this |me )?in(?: later)?|to be (?:written|added|done|filled in))[\]>).!]{0,2}$/i,
  /lorem ipsum|replace (?:this )?with (?:a |the |your )?(?:\w+ )?description|(?:your|skill|add a|insert|enter|write a) description here|description goes here/i,
  /^[[<(]?(?:a )?(?:brief |short |clear )?(?:description of|describe) (?:what )?(?:this|the|your) skill|^[[<(]?what (?:this|the) skill does/i,
  /^\{\{[^}]{1,60}\}\}$|^<[^>]{1,80}>$/,
  /^[[【（(]?(?:待补充|待填写|待完善|待定|暂无描述|暂无$|技能描述$|描述$|占位)|(?:在此|在这里|此处|请)(?:填写|输入|补充)[^。]{0,6}描述|^在?(?:这里|此处)写[^。]{0,6}描述/,
]

export const isPlaceholderDescription = (description: string) =>
  description.length < 400 && PLACEHOLDERS.some((pattern) => pattern.test(description))

export const descriptionPlaceholder: SkillRule = {
  id: 'description-placeholder',
  severity: 'warning',
  impact: 'selection',
  needs: 'fields',
  description: 'The description is still template text, such as "TODO" or "待补充".',
  check({ doc, agents }) {
    if (!isPlaceholderDescription(doc.description)) return undefined
    return { agents, values: { text: formatQuote(doc.description) }, range: getFieldValueSpan(doc, 'description') }
  },
}
