import type { install as english } from '../en/install.ts'
import type { Translation } from '../message.ts'

export const install: Translation<typeof english> = {
  'zip.damaged': '{{name}} 已损坏、不完整，或者不是 zip 文件。请重新下载，或请对方再发一份。',
  'zip.tooLarge': '{{name}} 超过了 {{megabytes}} MB 的上限。请先解压，再只添加技能所在的文件夹。',
  'zip.tooMany': '{{name}} 里的文件超过了 {{limit}} 个的上限。请先解压，再只添加技能所在的文件夹。',
  'zip.unpacksTooLarge': '{{name}} 解压后会超过 {{megabytes}} MB 的上限，因此没有打开。',
  'zip.ratio': '{{name}} 解压后会膨胀到 {{ratio}} 倍以上，真正的技能不会这样，因此没有打开。',
  'zip.climbsOut': '已拒绝 {{name}}：其中的 {{file}} 会被写到技能文件夹之外。',
  'zip.link': '已拒绝 {{name}}：{{file}} 是一个链接，可能指向这台电脑上的任何文件。请对方发一份包含真实文件的压缩包。',
  'zip.password': '{{name}} 设有密码。请先自行解压，再添加文件夹。',
  'zip.method': '{{name}} 使用了 Skill Desk 无法读取的压缩方式。请先自行解压，再添加文件夹。',
  'zip.twice': '已拒绝 {{name}}：其中有两个 {{file}}，无法确定该用哪一个。',
}
