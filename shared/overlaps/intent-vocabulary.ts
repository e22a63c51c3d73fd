const toWordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/))

/** Words that connect an intent's content words. They carry no meaning alone. */
export const DETERMINERS = toWordSet(
  'a an the this that these those my our your some all 这 这个 这份 这篇 一个 一份 一篇 个 份 篇 的',
)
export const CONNECTIVES = toWordSet(
  'to for from of in into on with about against as and or at by 把 给 到 成 为 和 与 在',
)
/** Pronouns, auxiliaries and question words. Unlike a determiner or a connective, one can start an intent. */
export const GRAMMAR_WORDS = toWordSet(`
  i i'm i've me we us it it's its they them their what what's which who how why when where if whether than versus
  is are was were be been do does did has have can could should would not any
`)
export const PARTICLES = toWordSet('up out down 一下')

/** Generic task words. An intent may use them although no description does, because they identify nobody. */
export const TASK_WORDS = toWordSet(`
  add analyse analyze answer book build calculate change check clean combine compare compress convert create debug
  delete deploy design download draft draw edit explain export extract fill find fix format generate import improve
  list make merge organise organize plan polish post prepare print proofread publish read recap remove rename reply
  research resize review rewrite run scan schedule search send set share shorten sign sort split sum summarise summarize
  test tidy track transcribe translate turn update upload write
  agenda app article audio blog branch budget bug calendar call chart chat code contract cover data deck diagram document
  email essay expense file flight folder form image invoice letter link logo meal meeting memo message minutes newsletter
  note page paper pdf phone photo picture poster presentation proposal receipt recipe recording report resume
  screenshot site slide spreadsheet story summary table task text ticket transcript trip tweet video website
  写 做 发 画 查 改 总结 整理 翻译 生成 创建 制作 发布 发送 转换 合并 拆分 提取 分析 检查 修改 润色 搜索 查找 下载 上传 导出 安排
  规划 推荐 回复 报销 压缩 设计 审查 撰写 起草 梳理 会议 纪要 通话 电话 录音 文章 文档 文件 报告 汇报 周报 邮件 消息 图片 照片 视频
  表格 图表 幻灯片 合同 发票 简历 代码 数据 网页 海报 封面 日程 行程 菜谱 笔记 摘要 方案 需求
`)
