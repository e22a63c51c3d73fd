import type { app as english } from '../en/app.ts'
import type { Translation } from '../message.ts'

export const app: Translation<typeof english> = {
  'error.unexpected': '出错了：{{detail}}',
  'error.skillGone': '这个技能已经不在了。',
  'store.damaged': '{{file}} 已损坏，Skill Desk 已重新创建它。损坏的文件保留为 {{kept}}。',
  'store.newer': '{{file}} 由更新版本的 Skill Desk 保存。请升级应用后再使用。',
  'skill.noDescription': '没有描述',
  'skills.count_other': '{{count}} 个技能',
}
