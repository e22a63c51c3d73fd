import type { editor as english } from '../en/editor.ts'
import type { Translation } from '../message.ts'

export const editor: Translation<typeof english> = {
  'editor.cannotSetField': '这个技能文件的开头部分已损坏，无法安全地修改“{{field}}”。请先在“编辑”页中修复。',
}
