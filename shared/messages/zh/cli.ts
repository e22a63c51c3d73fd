import type { cli as english } from '../en/cli.ts'
import type { Translation } from '../message.ts'

export const cli: Translation<typeof english> = {
  'cli.about': '查明 AI 智能体为什么没有使用某个技能，修好它，并验证修复有效。',
  'cli.list': '列出技能，每个真实文件夹一项',
  'cli.option.json': '输出一个 JSON 值',
  'cli.option.project': '同时读取这个项目的技能',
  'cli.noSuchFolder': '{{path}} 这个文件夹不存在。',
  'cli.notAFolder': '{{path}} 是一个文件。请给出某个技能的文件夹，或存放多个技能的文件夹。',
}
