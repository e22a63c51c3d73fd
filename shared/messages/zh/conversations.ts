import type { conversations as english } from '../en/conversations.ts'
import type { Translation } from '../message.ts'

export const conversations: Translation<typeof english> = {
  'conversations.title': '你的对话',
  'conversations.setting': '允许从我最近的 Claude Code 和 Codex 对话中选择',
  'conversations.ask': '允许 Skill Desk 读取你最近与 {{agents}} 的对话吗？',
  'conversations.promise':
    '对话只在这台电脑上读取，不会被复制。只有你选择保留的内容才会保存；除非你要求，否则不会发给任何模型。',
  'conversations.revocable': '你可以随时在“设置”中撤回。',
  'conversations.allow': '允许',
  'conversations.notAllowed': 'Skill Desk 未获准读取你的对话。你可以在“设置”中允许。',
  'conversations.gone': '这段对话已不在最近的对话中。',
}
