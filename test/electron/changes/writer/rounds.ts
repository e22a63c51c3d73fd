import fs from 'node:fs'

/**
 * The text is long and its length varies with `round`, so that a partially written file never equals a complete one.
 */
export const createRoundText = (round) => `${round}\n${`round ${round} `.repeat(2_000 + (round % 3) * 900)}`

export const getRoundLayout = (round) => ({ name: `moving-${round % 2}`, extra: `references/extra-${round % 2}.md` })

export const readCurrentRound = (home) => parseInt(fs.readFileSync(`${home}/.claude/skills/plain/SKILL.md`, 'utf8'))

export function createRoundTree(round) {
  const { name, extra } = getRoundLayout(round)
  return {
    '.claude/skills/plain/SKILL.md': createRoundText(round),
    [`.claude/skills/plain/${extra}`]: createRoundText(round),
    [`.claude/skills/${name}/SKILL.md`]: createRoundText(round),
    [`.agents/skills/${name}`]: { link: `.claude/skills/${name}` },
    'kept-elsewhere/linked.md': createRoundText(round),
    '.claude/skills/linked/SKILL.md': { link: 'kept-elsewhere/linked.md' },
    '.claude/notes.txt': createRoundText(round),
  }
}
