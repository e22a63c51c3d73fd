import type { agents as english } from '../en/agents.ts'
import type { Translation } from '../message.ts'

export const agents: Translation<typeof english> = {
  'agents.unknown': '没有名为“{{name}}”的智能体。请使用以下之一：{{ids}}。',
  'agents.switch.titleOn': '在 {{agent}} 中开启 {{name}}',
  'agents.switch.titleOff': '在 {{agent}} 中关闭 {{name}}',
  'agents.switch.none': 'Skill Desk 不知道如何在 {{agent}} 中单独开关某个技能。',
  'agents.switch.notItsSkill': '{{name}} 不在 {{agent}} 读取的文件夹中。',
  'agents.switch.plugin': '{{name}} 来自插件，{{agent}} 只能开启或关闭整个插件。请在其中输入 /plugin。',
  'agents.switch.allOff': '{{file}} 中的设置关闭了 {{agent}} 的全部技能。',
  'agents.switch.unreadable': '{{file}} 有错误或无法读取，因此未作改动。请修复后重试。',
  'agents.switch.unusualLayout':
    'Skill Desk 无法安全修改 {{file}} 的这种写法，因此未作改动。请在 {{agent}} 中直接开关。',
}
