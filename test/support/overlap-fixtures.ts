import { createSkillMarkdown } from './environment.ts'

export const NOTES_DESCRIPTION =
  'Turns a meeting transcript or call recording into notes with decisions and action items. Use when the user asks to summarize a meeting, summarize a call, or write up the minutes.'
export const SUMMARIZER_DESCRIPTION =
  'Writes a short summary of any long text, with the key points and action items. Use when the user asks to summarize an article, a report, a meeting transcript or a call.'

export const createSkillFixture = (root, name, description, body?) => ({
  [`${root}/${name}/SKILL.md`]: createSkillMarkdown(name, description, body),
})

/** Returns a file tree with one overlapping pair, `meeting-notes` and `summarizer`, and two skills with no overlap. */
export const createOverlapFixture = (root = '.claude/skills') => ({
  ...createSkillFixture(root, 'meeting-notes', NOTES_DESCRIPTION),
  ...createSkillFixture(root, 'summarizer', SUMMARIZER_DESCRIPTION),
  ...createSkillFixture(
    root,
    'trip-planner',
    'Plans a holiday day by day. Use when the user wants a travel itinerary.',
  ),
  ...createSkillFixture(root, 'recipe-ideas', '根据冰箱里的食材推荐家常菜。当用户想要做晚饭或询问菜谱时使用。'),
})
