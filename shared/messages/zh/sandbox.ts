import type { sandbox as english } from '../en/sandbox.ts'
import type { Translation } from '../message.ts'

export const sandbox: Translation<typeof english> = {
  'sandbox.consent.notice':
    '{{agent}} 将在这台电脑上运行{{subject}}。它们在其沙箱内的临时文件夹中运行，不能联网，也不能访问你的文件。沙箱会先经过检查，检查不通过则不会运行。',
  'sandbox.consent.noScripts': '它自己编写的命令',
  'sandbox.consent.scripts': '它自己的命令，以及技能中的 {{files}}',
  'sandbox.consent.manyScripts': '它自己的命令，以及技能中的 {{count}} 个脚本，其中有 {{files}}',
  'sandbox.consent.allow': '允许在本次测试中运行',
  'sandbox.consent.missing': '{{agent}} 在此测试中会运行脚本，而你尚未允许。没有运行任何内容。',
  'sandbox.cli.allowScripts': '允许 Claude Code 或 Codex 在其沙箱中运行技能的脚本和它自己的命令',
  'sandbox.cli.consentRequired': '没有运行任何内容。如要允许，请加上 --allow-scripts。',
  'sandbox.refused':
    '测试没有运行，因为无法阻止 {{agent}} 访问你的文件和网络。{{cause}}不需要脚本的用例仍可用模型服务商或本地模型测试。',
  'sandbox.cause.platform': '脚本只能在 macOS 和 Linux（包括 WSL 2）上测试。',
  'sandbox.cause.missingProgram': '它的沙箱需要软件包 {{name}}，但尚未安装。',
  'sandbox.cause.managedSetting': '你所在组织的设置“{{name}}”会放宽沙箱，或在沙箱外运行程序。',
  'sandbox.cause.memoryFile': '它会读取你的 {{path}}；只有登录信息保存在文件中时，才能将其排除。',
  'sandbox.cause.notStarted': '它的沙箱未能启动：“{{detail}}”。更新该智能体也许能解决。',
  'sandbox.cause.disabled': '它启动时沙箱未开启，或带有 MCP 服务器。',
  'sandbox.cause.read': '检查时，它能读取其文件夹之外的文件。',
  'sandbox.cause.write': '检查时，它能在其文件夹之外写入文件。',
  'sandbox.cause.network': '检查时，脚本能建立网络连接。',
  'sandbox.cause.environment': '检查时，脚本能读取你的环境变量。',
  'sandbox.run.timedOut': '{{agent}} 在 {{seconds}} 秒后仍未完成，已被停止。',
  'sandbox.run.commandTimedOut': '命令“{{command}}”在 {{seconds}} 秒后仍在运行，本次运行已被停止。',
  'sandbox.run.instructionsTooLarge': 'SKILL.md 大于 {{limit}} kB，超过了此测试能加载的上限。',
  'sandbox.run.secretInput': '输入文件 {{file}} 含有无法隐藏的密钥或密码，因此不会发送。',
  'sandbox.run.unreadableOutput': '无法读取 {{file}} 的文字，因此无法为“{{check}}”评分。',
  'sandbox.run.fileTooLarge': '文件 {{file}} 大于 {{limit}} MB。',
  'sandbox.observation.failed': '“{{command}}”运行失败，退出码为 {{code}}。{{detail}}',
  'sandbox.observation.hung': '“{{command}}”没有结束，已被停止。',
  'sandbox.observation.flooded': '“{{command}}”输出了至少 {{length, number}} 个字符，挤占了模型的上下文。',
  'sandbox.observation.binary': '评判模型无法读取 {{files}}。',
  'sandbox.observation.withheld': '因含有密钥或密码而未提供：{{files}}。',
}
