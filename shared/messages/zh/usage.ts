import type { usage as english } from '../en/usage.ts'
import type { Translation } from '../message.ts'

export const usage: Translation<typeof english> = {
  'usage.command': '显示 Claude Code 和 Codex 使用每个技能的次数和最近一次的时间',
  'usage.title': '使用情况',
  'usage.used_other': '用过 {{count}} 次（最近一次：{{last}}）',
  'usage.noRecords': '这台电脑上没有可供统计的对话记录',
  'usage.reading': '正在统计…',
  'usage.estimate': '估计值',
  'usage.estimate.inferred':
    '{{agent}} 不记录技能的使用，因此这里统计的是它打开过该技能的请求数，只为编辑而打开也算在内。',
  'usage.estimate.namesake': '另一个技能与它同名，无法区分各自的使用次数。',
  'usage.estimate.unreadable': '部分对话记录无法读取，次数可能偏少。',
  'usage.privacy': '根据 Claude Code 和 Codex 保存在这台电脑上的对话统计，只保留名称和时间。',
  'usage.noAgents': '只能统计 Claude Code 和 Codex 的使用情况，而它们在这里都没有技能。',
  'usage.related': '相关技能',
  'usage.callsOn': '它会调用',
  'usage.pointsTo': '它提到了',
  'usage.calledBy': '调用它的',
  'usage.pointedToBy': '提到它的',
  'usage.unused.choose': '选择要关闭的…',
  'usage.unused.title': '在 {{agent}} 中关闭未使用的技能',
  'usage.unused.all': '全选',
  'usage.unused.cut': '未完整显示',
  'usage.unused.cutHint':
    '“未完整显示”表示 {{agent}} 没有足够空间显示完整描述，这可能正是它未被使用的原因。希望它使用的技能请保持开启。',
  'usage.unused.next_other': '关闭 {{count}} 个技能…',
  'usage.never': '自{{since}}以来未发现使用',
  'usage.since': '自{{since}}起统计。',
  'usage.unused_other': '自{{since}}以来，有 {{count}} 个技能未在 {{agent}} 中使用过。关闭它们可以为其他技能腾出空间。',
  'usage.unused.intro':
    '你在这台电脑上有 {{days}} 天用过 {{agent}}，这些技能一次也没有用到。关闭不会删除任何内容，其他智能体也不受影响。',
}
