import fs from 'node:fs'
import path from 'node:path'
import { MAX_NAME_CHARACTERS } from '../../../shared/skill/limits.ts'
import { SKILL_FILE_NAME } from '../../../shared/skill/skill.ts'
import type { ModelPrompt } from '../../../shared/trigger-tests/model-messages.ts'

const toDirectoryName = (name: string) =>
  name.replace(/[^\p{L}\p{N}_-]/gu, '-').slice(0, MAX_NAME_CHARACTERS) || 'skill'

/** Claude Code ends the front matter at any `---`, even inside quotes. */
const quoteYamlString = (text: string) => JSON.stringify(text).replaceAll('---', '--\\u002D')

/**
 * Writes a stub with only the name and description of each skill. Stubs have no instructions, scripts or hooks to run,
 * and a draft simply replaces its original. Returns a map from stub name to original name.
 */
export function writeSkillStubs(root: string, skills: NonNullable<ModelPrompt['skills']>): Map<string, string> {
  const originalNames = new Map<string, string>()
  const usedNames = new Set<string>()
  for (const { name, description } of skills) {
    let stubName = toDirectoryName(name)
    for (let suffix = 2; usedNames.has(stubName.toLowerCase()); suffix++)
      stubName = `${toDirectoryName(name).slice(0, 58)}-${suffix}`
    usedNames.add(stubName.toLowerCase())
    originalNames.set(stubName, name)
    fs.mkdirSync(path.join(root, stubName), { recursive: true })
    const text = `---\nname: ${quoteYamlString(stubName)}\ndescription: ${quoteYamlString(description)}\n---\n`
    fs.writeFileSync(path.join(root, stubName, SKILL_FILE_NAME), text)
  }
  return originalNames
}
