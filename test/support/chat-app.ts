import { createJudgeReply, HELPFUL_BODY } from './evaluation.ts'
import { parseListedSkills, selectSkillByWordOverlap } from './model-server.ts'

/** Replies to a relayed prompt as a chat app would. `generate(task)` returns the answer to one generation task. */
export function createChatReply(text, generate = (_task): any => '') {
  const endMarker = /END-p\w+/.exec(text)?.[0]
  if (endMarker)
    return `The report ships on Friday.${text.includes(HELPFUL_BODY) ? ' Owner: Dana.' : ''}\n\n**${endMarker}**`
  const tasks = [...text.matchAll(/<task number="(\d+)">\n(.*?)\n<\/task>/gs)].map(([, number, task]) => [
    number,
    task.startsWith('You grade')
      ? JSON.parse(/\{"checks.*\}/.exec(createJudgeReply({ request: task }).text)[0])
      : generate(task),
  ])
  const skills = parseListedSkills(text)
  const selections = [...text.matchAll(/^(\d+)\. (".*")$/gm)].map(([, number, request]) => [
    number,
    selectSkillByWordOverlap({ request, skills }),
  ])
  const answers = Object.fromEntries(tasks.length > 0 ? tasks : selections)
  return `Sure!\n\`\`\`json\n${JSON.stringify({ prompt_id: /"(p[\da-f]{8})"\.$/.exec(text)[1], answers }, null, 2)}\n\`\`\``
}
