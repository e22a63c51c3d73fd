export const CHINESE_EXAMPLES = {
  // Does the same job as meeting-notes, in another language.
  'huiyi-jiyao/SKILL.md': `---
name: huiyi-jiyao
description: 把会议记录或通话录音整理成会议纪要，列出决定和待办事项。当用户要求总结会议、总结通话或撰写会议纪要时使用。
---
# 会议纪要

1. 先通读全文，再动笔。
2. 每项决定写成一句话。
3. 每个待办事项写明负责人和截止日期，没有提到的写“待定”。
4. 核对所有人名和日期都出自原文。
`,

  // Overlaps with feature-spec.
  'requirements-doc/SKILL.md': `---
name: requirements-doc
description: 根据产品想法撰写产品需求文档（PRD），包含目标、用户故事和验收标准。当用户要求写需求文档、写 PRD 或梳理产品需求时使用。
---
# 产品需求文档

1. 先问清目标用户，以及要解决的问题。
2. 写出可以衡量的目标，并注明这次不做什么。
3. 为每个用户故事写出验收标准。
4. 把还没有答案的问题列在文末。
`,

  'feature-spec/SKILL.md': `---
name: feature-spec
description: 为一项新功能撰写需求文档，包含用户故事、操作流程和验收标准。当用户要求写需求文档或梳理产品需求时使用。
---
# 功能说明

1. 用一句话说明这项功能为谁解决什么问题。
2. 按顺序写出操作流程，包括出错时的情况。
3. 写出可以逐条核对的验收标准。
`,

  // Saved by Notepad with a byte-order mark.
  'expense-report/SKILL.md': `\uFEFF---
name: expense-report
description: 把发票和收据整理成报销单，按类别汇总金额。当用户要求报销差旅费、整理发票或填写报销单时使用。
---
# 报销单

1. 从每张票据中读出日期、商户和金额。
2. 按交通、住宿、餐饮和其他分类。
3. 算出各类小计和总额，并标出看不清的票据。
`,
}
