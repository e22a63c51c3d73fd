export const resolving = {
  'resolve.noRoom_other':
    '{{name}} 的描述放不下这句话，因此没有添加：{{sentence}}如需添加，请先自行删去 {{count, number}} 个字符。',
  'resolve.generalIntent':
    '这个请求与这些技能的描述关系不大，所以新句子针对的是两者都适用的请求。把请求写得更直白，句子就会更具体。',
  'resolve.noIntent': '不引用这个请求的细节就写不出句子。请自己描述这类请求，或让模型起草。',
  'resolve.authorReferral':
    '{{winner}} 的描述已经把一些请求转给 {{loser}}，那句话会保留。如果它也涵盖这个请求，两个技能就会互相推让。',
  'resolve.untested': '只有用模型检验，才能知道这次改动是否有效。',
  'resolve.staysOnMap': '在模型检验证明改动有效之前，这些技能会留在地图上。',
  'resolve.cli.about': '指定两个或多个重叠的技能中由哪一个处理某个请求',
  'resolve.cli.winner': '应当处理该请求的技能',
  'resolve.cli.query': '这些技能争抢的请求',
  'resolve.cli.badQuery': '--query 需要 1 到 {{limit, number}} 个字符的请求。',
  'resolve.cli.badGroup': '请指定 2 到 {{limit}} 个不同的技能。',
  'resolve.cli.sameName': '其中两个技能同名，靠描述无法区分。请给其中一个改名，或只保留一个。',
  'resolve.cli.badWinner': '--winner 是“{{name}}”，但它不在 {{names}} 之中。',
  'resolve.cli.noProvider': '--model 和 --base-url 需要与 --provider 一起使用。',
  'resolve.cli.notSaved': '没有保存任何内容：每个描述要么已满，要么由插件或应用管理。',
  'resolve.cli.dryRun': '这只是预览，没有保存或发送任何内容。',
  'resolve.differences': '各自的不同之处',
  'resolve.noDifference': '它的描述没有列出独有的内容。',
  'resolve.differentJobs': '它们用途不同',
  'resolve.keepOne': '只保留一个',
  'resolve.fromSource':
    '{{name}} 来自 {{source}}，这里只改动你的副本。在 Skill Desk 中更新会保留这次改动；如果作者也改了同一行或相邻的行，会请你选择。',
  'resolve.fromInstaller':
    '{{name}} 是其他工具从 {{source}} 安装的，这里只改动你的副本。用那个工具更新会覆盖这次改动，但历史记录里仍有。',
  'resolve.unknownSource': '如果 {{names}} 是别人写的，用新版本替换时会覆盖这次改动，但历史记录里仍有。',
}
