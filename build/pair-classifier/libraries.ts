import fs from 'node:fs'
import path from 'node:path'
import type { SkillMetadata } from '../../shared/matching/matching.ts'
import { parseSkillDocument } from '../../shared/skill/document.ts'

export interface LabelledSkill extends SkillMetadata {
  /** Undefined for the skills of short-skills.txt. */
  readonly repository?: string
}

export interface LabelledLibrary {
  readonly name: string
  readonly skills: readonly LabelledSkill[]
  /** Sets of `toPairKey` values. Borderline pairs are excluded from training and evaluation. */
  readonly conflicts: ReadonlySet<string>
  readonly borderline: ReadonlySet<string>
}

interface LabelFile {
  /** `paths` maps each skill name to its directory in the repository. */
  readonly repositories: Record<string, { commit: string; paths: Record<string, string> }>
  readonly conflicts: string[][]
  readonly borderline: string[][]
}

export const toPairKey = (names: readonly string[]) => names.toSorted().join('\n')

/** `clonesDirectory` has one clone per labelled repository, named `OWNER+NAME`. */
export function readLabelledLibraries(clonesDirectory: string): LabelledLibrary[] {
  const labelsDirectory = path.join(import.meta.dirname, 'labels')
  return fs.readdirSync(labelsDirectory).map((fileName) => {
    const labels = JSON.parse(fs.readFileSync(path.join(labelsDirectory, fileName), 'utf8')) as LabelFile
    const skills = Object.entries(labels.repositories).flatMap(([repository, { commit, paths }]) =>
      Object.entries(paths).map(([name, skillPath]) => {
        const file = path.join(clonesDirectory, repository.replace('/', '+'), skillPath, 'SKILL.md')
        if (!fs.existsSync(file)) throw new Error(`${file} does not exist. Check out ${repository} at ${commit}.`)
        return { name, description: parseSkillDocument(fs.readFileSync(file, 'utf8'), name).description, repository }
      }),
    )
    return {
      name: path.parse(fileName).name,
      skills,
      conflicts: new Set(labels.conflicts.map(toPairKey)),
      borderline: new Set(labels.borderline.map(toPairKey)),
    }
  })
}

/**
 * Public collections have few one-sentence descriptions, paraphrases and translations, so this model-written library
 * adds them. Each line is `tasks|name|description`, and two skills conflict if they share a task.
 */
export function readShortSkillLibrary(): LabelledLibrary {
  const lines = fs
    .readFileSync(path.join(import.meta.dirname, 'short-skills.txt'), 'utf8')
    .trim()
    .split('\n')
  const skills = lines.map((line) => {
    const [tasks = '', name = '', description = ''] = line.split('|')
    return { name, description, tasks: new Set(tasks.split(',')) }
  })
  const conflicts = skills.flatMap((a, i) =>
    skills.slice(0, i).flatMap((b) => (a.tasks.isDisjointFrom(b.tasks) ? [] : toPairKey([a.name, b.name]))),
  )
  return { name: 'short-skills', skills, conflicts: new Set(conflicts), borderline: new Set() }
}
