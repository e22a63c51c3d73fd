import { findBodyMatches, registerKeywords } from '../keyword-matches.ts'
import { getFieldValueSpan } from '../fields.ts'
import type { SkillRule } from '../rule.ts'

/** Task categories that are unrelated to one another. */
const TASK_CATEGORIES = [
  /\be-?mails?\b|邮件/i,
  /\b(?:calendars?|meetings?)\b|日程|会议/i,
  /\b(?:spreadsheets?|excel)\b|表格/i,
  /\b(?:slides?|presentations?)\b|幻灯片|PPT/i,
  /\b(?:code|debugs?|deploys?)\b|代码|部署/i,
  /\b(?:travel|flights?|trips?)\b|旅行|机票|行程/i,
  /\b(?:recipes|meals?)\b|菜谱|做饭/i,
  /\btranslat|翻译/i,
  /\b(?:images?|photos?|videos?|logos?)\b|图片|视频/i,
  /\b(?:invoices?|taxes|budgets?|expenses?)\b|发票|记账|报销/i,
  /\b(?:social media|tweets?|blog)\b|公众号|文案/i,
  /\b(?:databases?|sql)\b|数据库/i,
  /\b(?:contracts?|resumes?)\b|合同|简历/i,
]
const ANY_CATEGORY = new RegExp(TASK_CATEGORIES.map(({ source }) => source).join('|'), 'gi')
const KEYWORDS = registerKeywords('## workflow', '## job', '## mode', '## 工作流', '## 功能')
const WORKFLOW_HEADING = /## (?:Workflow|Job|Mode|工作流|功能) ?(?:\d+|[一二三四五六七八九十]+)[:：.]/y
const MAX_CATEGORIES = 4
const MAX_WORKFLOWS = 7

export const tooManyJobs: SkillRule = {
  id: 'too-many-jobs',
  severity: 'tip',
  needs: 'fields',
  description:
    'The description opens by listing five or more unrelated kinds of work, or the instructions number over seven workflows.',
  check({ doc }) {
    const [firstSentence = ''] = doc.description.slice(0, 600).split(/\. |。/, 1)
    const clauses = firstSentence.split(/[,;，、；]| and /)
    const categories =
      clauses.length > MAX_CATEGORIES && (firstSentence.match(ANY_CATEGORY)?.length ?? 0) > MAX_CATEGORIES
        ? new Set(clauses.map((clause) => TASK_CATEGORIES.find((category) => category.test(clause))))
        : undefined
    categories?.delete(undefined)
    if (categories && categories.size > MAX_CATEGORIES)
      return { values: { jobs: categories.size }, range: getFieldValueSpan(doc, 'description') }
    const workflowCount = findBodyMatches(doc, KEYWORDS, WORKFLOW_HEADING).length
    return workflowCount > MAX_WORKFLOWS ? { values: { jobs: workflowCount } } : undefined
  },
}
