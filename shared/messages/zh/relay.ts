import type { relay as english } from '../en/relay.ts'
import type { Translation } from '../message.ts'

export const relay: Translation<typeof english> = {
  'relay.group': '用我的聊天应用',
  'relay.group.hint': '无需密钥。得到的是它的看法，不是实测结果。',
  'relay.start': '复制粘贴',
  'relay.title': '询问你的聊天应用',
  'relay.source': '从你的聊天应用粘贴',
  'relay.about.selection': '这条提示词询问它会为每个请求选择哪个技能。其中包含技能的名称、描述和这些请求，密钥已隐藏。',
  'relay.about.generation':
    '这条提示词请它撰写或评判一些文字。其中可能包含描述、指令、请求和回答，密钥已隐藏。之后可能还有提示词。',
  'relay.about.standalone':
    '这是一个测试用例的其中一方，密钥已隐藏。每一方都要用全新的对话并关闭记忆，以免看到另一方。',
  'relay.queued_other': '之后至少还有 {{count, number}} 条提示词。',
  'relay.missingAnswer':
    '这段回复缺少第 {{number}} 项（共 {{total}} 项）的可用答案，因此没有采用。请让它重新完整回答。',
  'relay.noEndMarker': '这段回复没有以 {{marker}} 结尾，可能不完整。请复制完整的回复，或在新对话里重新提问。',
  'relay.containsPrompt': '这段内容包含了提示词。请只复制回复。',
  'relay.opinion': '聊天应用的看法',
  'relay.opinion.pass': '看法：通过',
  'relay.opinion.fail': '看法：未通过',
  'relay.opinions': '这是你的聊天应用对技能列表的看法，来自一次粘贴的回答，不是实测结果。',
  'relay.proof.fixed': '你的聊天应用认为现在会选中正确的技能。这只是一次回答，不是实测结果。',
  'relay.proof.already-right': '你的聊天应用认为会选中正确的技能，和之前一样。这只是一次回答，不是实测结果。',
  'relay.proof.partly': '你的聊天应用认为有些问法仍会选中别的技能。这只是一次回答，不是实测结果。',
  'relay.proof.no-better': '你的聊天应用认为没有改善。这只是一次回答，不是实测结果。',
  'relay.proof.broke': '你的聊天应用认为一个原本正常的请求现在选错了。你可以考虑撤销。',
  'relay.confirmation.misrouted': '{{name}} 和 {{rival}}：“{{request}}”本属于 {{name}}，它却选了 {{rival}}。',
  'relay.confirmation.consistent':
    '{{name}} 和 {{rival}}：对于“{{request}}”它选了 {{name}}，也没有把一方的请求交给另一方。',
  'relay.confirmation.unselected': '{{name}} 和 {{rival}}：对于“{{request}}”它两个都没选。',
  'relay.confirmation.note': '这是你的聊天应用的看法，来自一次粘贴的回答。它不能作为确认，因此卡片保持不变。',
  'relay.shortening': '聊天应用的看法：{{status}}',
  'evaluation.verdict.pasted':
    '粘贴的回答通过了 {{rate}}% 的检查，对照（{{baseline}}）为 {{baselineRate}}%。每方只有一个回答，无法说明哪个更好，请两个都读一读。',
  'evaluation.status.pasted': '粘贴的回答，不下结论',
  'evaluation.list.pasted': '粘贴的回答，不下结论',
}
