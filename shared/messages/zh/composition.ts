import type { composition as english } from '../en/composition.ts'
import type { Translation } from '../message.ts'

export const composition: Translation<typeof english> = {
  'clash.title': '协同使用',
  'clash.review': '查找冲突',
  'clash.reviewAgain': '重新查找',
  'clash.purpose': '由 AI 模型查找无法同时遵守的说明（例如两种输出格式），以及这个技能的说明与脚本不一致的地方。',
  'clash.contents':
    '模型会收到这个技能及与它协同的技能的完整说明、它们共同应答的请求，以及这个技能提到的脚本。密钥和密码会被隐藏。',
  'clash.pending': '尚未与 {{names}} 比对。',
  'clash.clear': '模型审查未发现与 {{names}} 的冲突。',
  'clash.heading.calls': '{{a}} 会调用 {{b}}，审查发现两者的说明冲突',
  'clash.heading.overlap': '{{a}} 和 {{b}} 应答同一个请求，审查发现两者的说明冲突',
  'clash.heading.script': '审查发现 {{a}} 与 {{b}} 不一致',
  'clash.openInstructions': '打开说明',
  'clash.unreadable': '未审查 {{file}}：它不是可读的文本，或超过 {{limit, number}} 个字符。',
  'clash.unverified': '回复引用了文件中不存在的文字，因此这部分没有采用。请让模型重新回答。',
  'clash.changed': '复制这条提示词之后有文件发生了变化，因此相关回答没有采用。请重新开始审查。',
  'clash.lead.choose': '以 {{name}} 为准',
  'clash.lead.title': '{{leader}} 与 {{follower}} 冲突时以前者为准',
  'clash.lead.intro': '用一句话写明以哪个技能为准。它会取代此前对这两个技能的选择，其他内容不变。',
  'clash.lead.saved': '以 {{name}} 为准。已保存，未经测试。',
  'clash.lead.cycle':
    '不能以 {{leader}} 为准，因为 {{follower}} 已经通过其他技能排在它前面：{{chain}}。请先更改其中一个选择。',
  'clash.lead.readOnly': '无法保存这个选择，因为不能在这里编辑 {{names}}。请先创建自己的副本。',
  'clash.lead.badNames': '名称 {{names}} 无法在一句话中区分这两个技能。请先重命名其中一个。',
  'clash.cli.about': '让模型查找技能之间、或说明与脚本之间的冲突',
  'clash.cli.skill': '只审查与这个技能有关的内容',
  'clash.cli.lead': '指定两个技能冲突时以哪个为准',
  'clash.cli.dryRun': '列出将被修改的技能，不保存',
  'clash.cli.notSaved': '将以 {{name}} 为准。未保存任何内容。',
  'clash.cli.sending': '正在把技能的说明及其提到的脚本发送到 {{host}}。',
  'clash.cli.found': '已审查 {{reviewed, number}} 对文件，发现 {{count, number}} 处冲突。',
}
