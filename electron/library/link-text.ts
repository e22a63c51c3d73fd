import fs from 'node:fs'
import path from 'node:path'
import { MAX_LINK_TEXT_BYTES, parseLinkText } from '../../shared/skill/link-text.ts'
import { SKILL_FILE_NAME, type SkillFileSource } from '../../shared/skill/skill.ts'

/** Returns a source if `file` holds only the path of a skill, or of a directory of skills. */
export function readDirectoryLinkText(file: string): SkillFileSource | undefined {
  try {
    const stats = fs.lstatSync(file)
    const target = stats.isFile() && stats.size <= MAX_LINK_TEXT_BYTES && parseLinkText(fs.readFileSync(file, 'utf8'))
    if (!target) return undefined
    const [name, directory] = [path.basename(file), path.resolve(path.dirname(file), target)]
    const isLink =
      (target.includes('/') && path.basename(directory) === name && directory !== file) ||
      (name === 'skills'
        ? fs.statSync(directory).isDirectory()
        : !name.includes('.') && fs.existsSync(path.join(directory, SKILL_FILE_NAME)))
    return isLink ? { kind: 'unusable', cause: 'link-as-text', detail: target } : undefined
  } catch {
    return undefined
  }
}
