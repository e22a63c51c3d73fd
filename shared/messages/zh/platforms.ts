import type { platforms as english } from '../en/platforms.ts'
import type { Translation } from '../message.ts'

export const platforms: Translation<typeof english> = {
  'origin.home': '另一个主文件夹',
  'folders.add.home': '添加另一个主文件夹…',
  'homes.isOwn': '{{folder}} 就是或包含你自己的主文件夹，其中的智能体已经显示。',
  'homes.noAgents':
    '在 {{folder}} 中没有找到智能体。请选择包含 .claude 或 .codex 的文件夹，例如 \\\\wsl.localhost\\Ubuntu\\home\\you。',
  'write.linkAcrossHomes':
    '{{file}} 会成为指向另一个主文件夹的链接，而其中的智能体无法使用这种链接，因此没有做任何更改。请改为在那里创建副本。',
  'write.privacyDenied':
    'macOS 不允许 Skill Desk 访问 {{file}}，因此没有做任何更改。请在“系统设置 → 隐私与安全性 → 文件和文件夹”中允许访问后再试。',
  'write.noTrash': '{{file}} 所在的驱动器没有回收站，而历史记录无法完整保留它。请在文件管理器中删除。',
  'check.file-unreadable.privacyMessage': 'macOS 不允许 Skill Desk 读取这个技能，因此未做检查。',
  'check.file-unreadable.privacy': '请在“系统设置 → 隐私与安全性 → 文件和文件夹”中允许 Skill Desk 访问。',
  'check.file-unreadable.cloudMessage': '它的 SKILL.md 只在 iCloud 中，不在这台电脑上，因此 {{agents}} 无法加载它。',
  'check.file-unreadable.cloud': '请在访达中按住 Control 点按技能的文件夹，然后选择“立即下载”。',
  'add.onlyInCloud':
    '{{file}} 只在 iCloud 中，因此没有添加任何内容。请在访达中按住 Control 点按它所在的文件夹，选择“立即下载”后再试。',
  'model.keyUnavailable':
    '系统不允许 Skill Desk 读取为 {{host}} 保存的密钥。密钥仍然保留：请重启 Skill Desk 并在询问时允许访问，或重新粘贴密钥。',
  'model.tooManySkillsForKeyring':
    '已安装 {{skillCount}} 个技能，而 {{file}} 把登录信息保存在系统密钥环中，因此无法启动 Codex 进行测试。请在该文件中把 cli_auth_credentials_store 设为 "file" 并重新登录，或选择其他模型。',
}
