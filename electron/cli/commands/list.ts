import { compareByName } from '../../../shared/name-order.ts'
import { parseSkill } from '../../../shared/skill/document.ts'
import { getSkillReaders } from '../../../shared/skill/skill.ts'
import { Scanner } from '../../library/scanner.ts'
import { discoverScope } from '../../library/scope.ts'
import { partitionSharedDirectories } from '../../library/shared-directories.ts'
import { createLibraryScope, type DefineCommand } from '../cli.ts'
import { serializeSkillList } from '../serializers/list.ts'

const MAX_DESCRIPTION_LENGTH = 110

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'list [dirs...]', cli.t('cli.list'))
    .option('--project <dir>', cli.t('cli.option.project'))
    .action((directoryArguments: string[], options: { json?: boolean; project?: string }) => {
      const scanDirectories = (directories: readonly string[]) =>
        partitionSharedDirectories(
          new Scanner().scan(discoverScope(cli.host, createLibraryScope(directories, options)).roots),
        ).skills
      const scannedSkills = scanDirectories(directoryArguments)
      // An agent may load a skill from any directory through a symlink.
      const installedSkillsById = new Map(
        directoryArguments.length > 0 ? scanDirectories([]).map((skill) => [skill.id, skill]) : [],
      )
      let undecodableCount = 0
      const skills = scannedSkills
        .map((skill) => {
          const { name, description, encoding } = parseSkill(skill)
          if (encoding === 'unknown' || encoding === 'binary') undecodableCount++
          return {
            name,
            path: skill.path,
            description,
            agents: getSkillReaders(installedSkillsById.get(skill.id) ?? skill),
          }
        })
        .sort(compareByName)
      if (undecodableCount > 0) cli.writeStderr(cli.t('cli.list.garbled', { count: undecodableCount }))
      cli.printResult(options, serializeSkillList(skills), () => [
        ...skills.flatMap(({ name, path, description, agents }) => [
          agents.length > 0 ? `${name}  (${agents.join(', ')})` : name,
          `  ${description.replace(/\s+/g, ' ').slice(0, MAX_DESCRIPTION_LENGTH) || cli.t('skill.noDescription')}`,
          `  ${path}`,
        ]),
        cli.t('skills.count', { count: skills.length }),
      ])
    })
}
