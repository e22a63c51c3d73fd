import type { improvement as english } from '../en/improvement.ts'
import type { Translation } from '../message.ts'

export const improvement: Translation<typeof english> = {
  'improvement.title': '改进说明',
  'improvement.change': '改进 {{name}} 的说明',
  'improvement.noResults': '这个版本还没有测试结果。请先在测试页运行“回答更好吗？”。',
  'improvement.noFailures': '所有检查项都通过了，没有可供改进的失败。请先添加更难的用例。',
  'improvement.pasted': '粘贴的回答无法证明改写后更好。请在设置中选择服务商或已安装的智能体。',
  'improvement.rewriting': '模型正在阅读未通过的回答并改写说明…',
  'improvement.measuring': '正在分别用改写后的版本和当前版本重新运行每个用例…',
  'improvement.badEdit': '模型给出的修改与说明对不上。请重试。',
  'improvement.copied': '改写已被舍弃，因为它照抄了测试中的“{{text}}”。这样通过测试说明不了任何问题。',
  'improvement.notMeasured': '未能测量，因此不提供改写。{{cause}}',
  'improvement.better': '改写后更好：通过了 {{rate}}% 的检查项，当前版本为 {{baselineRate}}%。',
  'improvement.worse': '改写后更差：通过了 {{rate}}% 的检查项，当前版本为 {{baselineRate}}%。',
  'improvement.tooClose':
    '差距太小，无法判断：改写后通过了 {{rate}}% 的检查项，当前版本为 {{baselineRate}}%。这不算改进。',
  'improvement.regressed': '改写让一些用例变好，却让另一些变差，因此不予提供。',
  'improvement.seenOnly':
    '改进没有体现在模型没见过的失败用例上，因此不提供这次改写。如果那些用例是因别的原因失败的，可以先停用它们再试。',
  'improvement.unseen_other':
    '在改写模型没见过的 {{count}} 个用例上，改写后通过 {{rate}}%，当前版本通过 {{baselineRate}}%。',
  'improvement.unseenPassing':
    '改写模型见过唯一失败的用例，因此改进未必适用于其他请求。在它没见过的用例上，改写后通过 {{rate}}%，当前版本通过 {{baselineRate}}%。',
  'improvement.noUnseen': '改写模型见过你唯一的用例，因此改进未必适用于其他请求。可以添加更多用例来验证。',
  'improvement.unchanged': '你的技能没有被修改。',
  'improvement.keep': '保留当前版本',
}
