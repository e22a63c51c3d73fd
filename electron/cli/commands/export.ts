import fs from 'node:fs'
import path from 'node:path'
import { Option } from 'commander'
import { UserFacingError } from '../../../shared/messages/message.ts'
import {
  describeOmission,
  EXPORT_FORMATS,
  EXPORT_RECIPIENTS,
  type ExportFormat,
  type ExportRecipient,
} from '../../../shared/export/export.ts'
import type { Skill } from '../../../shared/skill/skill.ts'
import { writeSeparateArchives, writeCombinedArchive, type ExportBundle } from '../../features/export/export.ts'
import type { AppServices } from '../../services.ts'
import { createLibraryScope, type Cli, type DefineCommand } from '../cli.ts'
import { openLibrary } from '../open-library.ts'
import { openServices } from '../open-services.ts'
import { serializeExportResult } from '../serializers/export.ts'
import { resolveOutputFile } from '../output-file.ts'
import { isPathArgument, requireSingleSkill, findSkillsByNameOrPath } from '../find-skills.ts'

interface Options {
  readonly json?: boolean
  readonly set?: string
  readonly out: string
  readonly format: ExportFormat
  readonly for?: ExportRecipient
  readonly allowAutomatic?: boolean
  readonly project?: string
  readonly dryRun?: boolean
  readonly force?: boolean
}

async function selectSkillsToExport(
  cli: Cli,
  services: AppServices,
  names: readonly string[],
  options: Options,
): Promise<Skill[]> {
  const { state } = services.getLibrary()
  const namedSkills = names.flatMap((name) => {
    if (!isPathArgument(name)) return requireSingleSkill(findSkillsByNameOrPath(state, name), name)
    return openLibrary(cli, [name]).state.skills.filter(
      ({ source, locations }) => (source.kind === 'file' || source.cause === 'too-large') && !locations[0]?.insideSkill,
    )
  })
  const setSkills = options.set === undefined ? [] : (await services.getLabelService()).listSetSkills(options.set)
  return [...new Map([...namedSkills, ...setSkills].map((skill) => [skill.id, skill])).values()]
}

const getArchiveExtension = ({ out }: Options) => /\.(skill|zip)$/i.exec(out)?.[1]?.toLowerCase()

async function createBundles(services: AppServices, skills: readonly Skill[], options: Options) {
  const extension = getArchiveExtension(options)
  const isCombined = extension !== undefined && skills.length > 1
  if (isCombined && extension === 'skill') throw new UserFacingError('export.cli.oneOnly')
  const recipient = options.for ?? (isCombined ? 'colleague' : 'claude')
  if (recipient === 'claude' && isCombined) throw new UserFacingError('export.cli.claudeOneOnly')
  const exportService = await services.getExportService()
  const bundles = await exportService.createBundles(skills, {
    recipient,
    isCombined,
    allowsAutomatic: options.allowAutomatic,
  })
  return { recipient, bundles }
}

async function writeBundles(bundles: readonly ExportBundle[], options: Options): Promise<string[]> {
  if (options.dryRun) return []
  if (!getArchiveExtension(options)) {
    fs.mkdirSync(options.out, { recursive: true })
    return writeSeparateArchives(path.resolve(options.out), bundles, options.format)
  }
  const file = resolveOutputFile(options.out, options)
  await writeCombinedArchive(file, bundles)
  return [file]
}

export const defineCommand: DefineCommand = (program, cli) => {
  const { t } = cli
  cli
    .addCommand(program, 'export [names...]', t('export.cli'))
    .addOption(new Option('--for <recipient>', t('export.cli.for')).choices(EXPORT_RECIPIENTS))
    .option('--allow-automatic', t('export.cli.allowAutomatic'))
    .option('--set <name>', t('export.cli.set'))
    .option('--out <path>', t('export.cli.out'), '.')
    .addOption(new Option('--format <format>', t('export.cli.format')).choices(EXPORT_FORMATS).default('skill'))
    .option('--project <dir>', t('cli.option.project'))
    .option('--dry-run', t('sharing.cli.dryRun'))
    .option('--force', t('sharing.cli.force'))
    .action(async (names: string[], options: Options) => {
      await using services = openServices(cli, createLibraryScope([], options))
      const selectedSkills = await selectSkillsToExport(cli, services, names, options)
      if (selectedSkills.length === 0) throw new UserFacingError('export.cli.nothing')
      const { recipient, bundles } = await createBundles(services, selectedSkills, options)
      const manualOnlyNames = bundles.flatMap(({ summary }) =>
        summary.blockingError?.id === 'export.manualOnly' ? summary.name : [],
      )
      if (manualOnlyNames.length > 0) throw new UserFacingError('export.cli.manualOnly', { names: manualOnlyNames })
      for (const { name, blockingError } of bundles.map(({ summary }) => summary)) {
        if (blockingError) throw new UserFacingError('export.cli.blocked', { name, cause: blockingError })
      }
      const files = await writeBundles(bundles, options)
      const skills = bundles.map(({ summary }) => summary)
      cli.printResult(options, serializeExportResult(recipient, files, skills, t), () => [
        ...skills.flatMap(({ name, sharedFiles, omissions, adjustments }) => [
          name,
          ...adjustments.map((adjustment) => `  ${t(adjustment)}`),
          ...(sharedFiles.length > 0 ? [`  ${t('export.sharedFiles', { files: sharedFiles })}`] : []),
          ...omissions.map((omission) => `  ${t(describeOmission(omission))}`),
        ]),
        ...files.map((file) => t('sharing.saved', { file })),
      ])
    })
}
