export const conversations = {
  'conversations.title': 'Your conversations',
  'conversations.setting': 'Let me pick from my recent Claude Code and Codex conversations',
  'conversations.ask': 'May Skill Desk read your recent conversations with {{agents}}?',
  'conversations.promise':
    'They are read on this computer and are not copied. Only what you choose to keep is saved, and nothing is sent to a model unless you ask.',
  'conversations.revocable': 'You can take this back in Settings.',
  'conversations.allow': 'Allow',
  'conversations.notAllowed': 'Skill Desk may not read your conversations. You can allow it in Settings.',
  'conversations.gone': 'That conversation is no longer among the recent ones.',
}
