import type { inbox as english } from '../en/inbox.ts'
import type { Translation } from '../message.ts'

export const inbox: Translation<typeof english> = {
  'requirement.title': '这台电脑缺少技能要用的软件',
  'requirement.purpose.office': '转换 Word、PowerPoint 和 Excel 文件需要 {{name}}。',
  'requirement.purpose.documents': '转换文档需要 {{name}}。',
  'requirement.purpose.pdf': '处理 PDF 页面需要 {{name}}。',
  'requirement.purpose.typesetting': '排版 PDF 需要 {{name}}。',
  'requirement.purpose.ocr': '识别扫描件中的文字需要 {{name}}。',
  'requirement.purpose.media': '处理视频和音频需要 {{name}}。',
  'requirement.purpose.images': '处理图片需要 {{name}}。',
  'requirement.purpose.diagrams': '绘制图表需要 {{name}}。',
  'requirement.purpose.scripts': '部分步骤需要 {{name}}。',
  'requirement.purpose.packages': '部分步骤需要技能中列出的 {{name}} 软件包。',
  'requirement.moreSkills': '另有 {{count}} 个',
  'requirement.advice': '只有这些步骤会受影响。复制请求并粘贴给智能体，它可以帮你安装缺少的软件。',
  'requirement.request':
    '我的一些技能需要的软件在这台电脑上没有找到。请逐项核实，告诉我你打算安装什么、来自哪个官方渠道，等我同意后再安装。',
  'requirement.request.item': '- {{need}}相关技能：{{skills}}',
  'finding.copyRequest': '复制请求',
  'finding.requestCopied': '已复制，请粘贴到与智能体的对话中。',
  'finding.request':
    '检查我位于 {{directory}} 的技能时，在第 {{line}} 行发现：{{message}}\n请核实是否属实。如果属实，请用通俗的话解释，并提出改动最小的修复方案。修改或运行任何内容之前，请先问我。',
  'finding.turnOff': '关闭…',
  'finding.openCode': '查看代码',
  'overview.notes': '其他发现（{{count}}）',
  'overview.dismissedErrors': '已忽略，但尚未修复',
  'status.dismissed': '问题已忽略',
}
