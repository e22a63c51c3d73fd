import { extractTerms } from './terms.ts'

/**
 * Common words of requests, each with the words that descriptions use for them. The multilingual model does not know
 * product and file format names, and it is imprecise on short Chinese requests.
 */
const EXPANSIONS = Object.entries({
  '\\bppt\\b|幻灯片|演示文稿|课件': 'pptx powerpoint slides presentation',
  '\\b(?:xls|excel)\\b|表格|工作簿': 'xlsx excel spreadsheet',
  'word ?(?:文档|文件|格式)': 'docx',
  文档: 'document',
  海报: 'poster',
  '图片|照片|配图': 'image',
  封面: 'cover',
  图表: 'chart',
  '流程图|架构图|示意图': 'diagram',
  漫画: 'comic',
  '动图|表情包': 'gif',
  视频: 'video',
  '音频|录音': 'audio',
  字幕: 'subtitles',
  '网页|网站': 'web',
  文章: 'article',
  邮件: 'email',
  '日历|日程': 'calendar',
  '会议|开会': 'meeting',
  '[日周月]报': 'status report',
  简历: 'resume',
  合同: 'contract',
  发票: 'invoice',
  预算: 'budget',
  竞品: 'competitor',
  需求文档: 'prd',
  数据库: 'database',
  '微信|公众号': 'wechat',
  微博: 'weibo',
  小红书: 'xiaohongshu',
  飞书: 'lark feishu',
  翻译: 'translate',
  '总结|摘要': 'summarize',
  '润色|校对': 'polish proofread',
  压缩: 'compress',
  合并: 'merge',
  '调试|报错': 'debug bug',
  部署: 'deploy',
}).map(([source, words]) => ({ pattern: new RegExp(source, 'i'), terms: extractTerms(words).map(({ term }) => term) }))

/** Returns the English terms that `request` implies. */
export const findExpansionTerms = (request: string) =>
  EXPANSIONS.flatMap(({ pattern, terms }) => (pattern.test(request) ? terms : []))
