import { createSkillMarkdown } from './environment.ts'

export const HELPFUL_BODY = 'Always name the owner of each action.'
export const HARMFUL_BODY = 'Never give the deadline.'
export const USELESS_BODY = 'Be yourself.'
export const CHECKS = ['Gives the deadline', 'Names the owner']
export const PROMPT = 'Write the minutes: Dana ships the report on Friday.'
export const SKILL_DIRECTORY = '.claude/skills/minutes'

export const createMinutesMarkdown = (body) => createSkillMarkdown('minutes', 'Writes minutes. Use for meetings.', body)

export const createEvalsFixture = (body, evals: any[] = [{ id: 1, prompt: PROMPT, expectations: CHECKS }]) => ({
  [`${SKILL_DIRECTORY}/SKILL.md`]: createMinutesMarkdown(body),
  [`${SKILL_DIRECTORY}/evals/evals.json`]: JSON.stringify({ skill_name: 'minutes', evals }),
})

export const isJudgeCall = ({ system }) => system.startsWith('You grade')
export const hasSkill = ({ system }) => system.includes('<skill>')

/** Grades each check by whether the answer has its keyword, in prose and a code fence. */
export function createJudgeReply({ request }) {
  const answer = /BEGIN ANSWER\n(.*?)\n=+ END/s.exec(request)[1]
  const checks = [
    ...request
      .split('The checks:')
      .at(-1)
      .matchAll(/^(\d+)\. (.*)$/gm),
  ].map(([, id, text]) => {
    const quote = (/owner/.test(text) ? /Owner: \w+/ : /deadline/.test(text) ? /Friday/ : /report/).exec(answer)?.[0]
    return {
      id: Number(id),
      quote: quote ?? '',
      reason: quote ? 'It is stated.' : 'It is missing.',
      verdict: quote ? 'pass' : 'fail',
    }
  })
  return { text: `Here are my {grades}:\n\`\`\`json\n${JSON.stringify({ checks })}\n\`\`\`\nAnything else?` }
}

/** A model server script that follows the skill, calls no tool, and also judges and drafts cases. */
export function answerAndJudge(call): any {
  if (isJudgeCall(call)) return createJudgeReply(call)
  if (call.system.startsWith('You write test cases'))
    return {
      text: `Sure.\n${JSON.stringify({ cases: [{ prompt: 'Minutes of the stand-up, please.', checks: CHECKS }] })}`,
    }
  const deadline = call.system.includes(HARMFUL_BODY) ? '' : ' on Friday'
  return { text: `The report ships${deadline}.${call.system.includes(HELPFUL_BODY) ? ' Owner: Dana.' : ''}` }
}
