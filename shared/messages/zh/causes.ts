import type { causes as english } from '../en/causes.ts'
import type { Translation } from '../message.ts'

export const causes: Translation<typeof english> = {
  'agents.reason.denied': '已被禁止',
  'agents.reason.no-invoker': '无人能启动',
  'agents.reason.unmet-requirement': '条件不满足',
  'agents.reason.plugin-entry': '插件配置有误',
  'agents.why.denied': '{{file}} 中的规则“{{rule}}”禁止 {{agent}} 使用任何技能。',
  'agents.why.deniedByName': '{{agent}} 会列出它，但拒绝使用：{{file}} 中的规则“{{rule}}”禁止了它。',
  'agents.why.no-invoker': '模型和你都无法启动它：它对模型隐藏，而“user-invocable”又取消了你的调用命令。',
  'agents.why.plugin-entry.file': '{{file}} 中的条目“{{entry}}”指向了 SKILL.md，但它必须指向技能所在的文件夹。',
  'agents.why.plugin-entry.prefix':
    '{{file}} 中的条目“{{entry}}”没有以“./”开头，因此 {{agent}} 不会加载这个插件的任何内容。',
  'agents.requires.bins': '在这台电脑安装 {{names}} 之前，{{agent}} 不会提供它。',
  'agents.requires.anyBins': '在这台电脑安装以下任一程序之前，{{agent}} 不会提供它：{{names}}。',
  'agents.requires.env':
    '未设置 {{names}} 时，{{agent}} 不会提供它。Skill Desk 在自身的环境变量和 {{agent}} 的设置中都没有找到该值。',
  'agents.requires.config': '在 {{agent}} 的设置中开启 {{names}} 之前，它不会被提供。',
  'agents.requires.os': '它的“os”字段写的是 {{names}}，而 {{agent}} 把这台电脑识别为“{{platform}}”，因此不会提供它。',
  'agents.requires.platforms':
    '它的“platforms”字段写的是 {{names}}。{{agent}} 会把每个值与这台电脑的系统（{{platform}}）比较，但没有一个相符。',
  'agents.sees.blocked': '已列出，但被禁止（{{count}}）',
  'agents.sees.notShared':
    '{{agent}} 不读取 {{directory}}，因此没有这些技能：{{names}}。要共享其中一个，请运行：skilldesk enable 名称 --agent {{id}}',
  'agents.switch.ruleNotEditable':
    '{{file}} 中的规则“{{rule}}”禁止了它。这条规则还涉及其他工具，或由管理员设置，因此 Skill Desk 不会改动它。',
  'agents.switch.notEditable':
    '{{name}} 在 {{file}} 中被关闭。Skill Desk 无法修改 {{agent}} 的设置，请自行在该文件中更改。',
  'agents.switch.narrowsRule':
    '规则“{{rule}}”将被替换为针对它目前禁止的其他每个技能的单独规则。以后添加的技能不会被禁止。',
  'overview.inProject': '在 {{project}} 中',
  'overview.switchInProject': '在 {{project}} 的 {{agent}} 中开启',
  'agents.switch.removesRule': '这会删除禁止该技能的权限规则“{{rule}}”。',
  'check.skill-denied.title': '被权限规则禁止',
  'check.skill-denied.message': '{{agents}} 拒绝使用 {{names}}：{{file}} 中的规则“{{rule}}”禁止了它。',
  'check.skill-denied.advice': '如果这不是你的本意，请删除这条规则。',
  'check.skill-denied.all': '{{file}} 中的规则“{{rule}}”禁止 {{agents}} 使用任何技能，因此模型看不到任何技能。',
  'check.fix.removeDenyRule': '删除规则“{{rule}}”',
  'check.no-invoker.title': '无人能启动它',
  'check.no-invoker.message':
    '在 {{agents}} 中，模型和你都无法启动这个技能：“disable-model-invocation”对模型隐藏了它，而“user-invocable”又取消了它的命令。',
  'check.no-invoker.advice': '请允许模型选用它，或允许你点名调用它。',
  'check.setting-leaves-no-invoker.title': '一项设置使它无人能启动',
  'check.setting-leaves-no-invoker.message':
    '{{agents}} 的设置（“user-invocable-only”）对模型隐藏了这个技能，而它的“user-invocable”字段又取消了它的命令。',
  'check.setting-leaves-no-invoker.advice': '请允许你点名调用它，或在“智能体”页面开启它。',
  'check.fix.allowModel': '允许模型选用',
  'check.fix.allowUser': '允许我点名调用',
  'check.plugin-entry-invalid.title': '插件中的错误使它无法加载',
  'check.plugin-entry-invalid.message': '{{cause}}应改为“{{correctedEntry}}”。',
  'check.plugin-entry-invalid.advice': '请更正该条目，并告知插件作者。',
  'check.fix.correctPluginEntry': '把插件的条目改为“{{entry}}”',
  'check.fix.pluginUpdateReverts': '插件下次更新时会替换这个文件。',
  'check.requirement-unmet.title': '在 {{agents}} 中被隐藏',
  'check.requirement-unmet.message': '{{cause}}',
  'check.requirement-unmet.advice': '请满足它的要求；如果它并不需要，请修改技能的头部信息。',
  'check.fix.allPlatforms': '删除“platforms”，以允许所有系统',
  'check.built-in-replaced.title': '取代了内置功能',
  'check.built-in-replaced.message':
    '{{agents}} 有一个名为“{{name}}”的内置技能或命令。这个技能取代了它，内置的那个将无法使用。',
  'check.built-in-replaced.predicted':
    '{{agents}} 自带一个名为“{{name}}”的技能或命令。安装到那里后，这个技能会取代它。',
  'check.built-in-replaced.advice': '如果两个都想保留，请重命名这个技能。',
  'check.instructions-stale.title': '{{fileName}} 要求使用一个不存在的技能',
  'check.instructions-stale.message': '{{file}} 第 {{line}} 行要求智能体使用技能“{{name}}”，但没有安装这个名称的技能。',
  'check.instructions-stale.advice': '请添加该技能、从“最近删除”中恢复它，或删去这处提及。',
  'check.fix.removeInstruction': '删除关于“{{name}}”的那一行',
  'check.link-as-text.title': '链接被保存成了文本',
  'check.link-as-text.message':
    '{{file}} 本应是指向 {{target}} 的链接，但 Git 把它检出成了只含该路径的文本文件。这在 Windows 上很常见。',
  'check.link-as-text.advice':
    '请恢复链接，或把原件复制到这里，并且不要提交这处改动。要避免此问题，请在开启 Git 的“core.symlinks”后再克隆。',
  'check.fix.restoreLink': '恢复链接',
  'check.fix.copyLinkTarget': '在这里放一份副本',
  'check.argument-substituted.title': 'Claude Code 会改写这段代码中的 {{placeholder}}',
  'check.argument-substituted.message':
    '带参数启动这个技能时，Claude Code 会在模型读到这一行之前，把 {{placeholder}} 替换成其中一个参数。{{replacement}} 则不会被替换。',
  'check.argument-substituted.advice': '请改用不会被替换的写法，或把代码移到单独的文件中。',
  'check.fix.protectPlaceholders': '改写成 Claude Code 不会替换的形式',
  'check.variable-not-substituted.title': '{{variable}} 在 {{agents}} 中为空',
  'check.variable-not-substituted.message': '{{agents}} 不会替换 {{variable}}，因此用到它的命令会得到空值。',
  'check.variable-not-substituted.advice':
    '请使用相对于技能文件夹的路径，例如 scripts/run.py，这在所有智能体中都有效。',
  'check.variable-not-substituted.other': '请用文字说明这个值是什么，或只在它所针对的智能体中使用这个技能。',
  'check.fix.relativePaths': '改用相对于技能的路径',
  'export.tooManyFiles':
    '它有 {{fileCount}} 个文件，而据用户反馈，Claude 会拒绝超过 {{limit}} 个文件的上传。请先删除或合并一些文件。',
  'agents.cause.link-as-text': '它本应是链接，但被 Git 检出成了文本文件。',
  'add.sharedFilesUnselected':
    '它引用了所选文件夹之外的文件，这些文件不会被添加：{{files}}。如需一并添加，请选择整个合集的文件夹。',
  'add.sharedFilesEmbedded': '它会得到这些共用文件的独立副本，指向它们的路径也会相应更新：{{files}}。',
  'agents.switch.pluginOff':
    '{{file}} 关闭了 {{name}} 所在的整个插件。请在该项目中通过 {{agent}} 的 /plugin 命令开启它。',
}
