import { createMessage, UserFacingError } from '../../../shared/messages/message.ts'
import { createLibraryScope, type DefineCommand } from '../cli.ts'
import { reportMatcherStatus } from '../matcher-status.ts'
import { openServices } from '../open-services.ts'
import { serializeOverlap } from '../serializers/overlaps.ts'

function parseTopOption(argument: string): number {
  if (!/^\d+$/.test(argument.trim())) throw new UserFacingError('matching.badTop', { given: argument })
  return Number(argument)
}

export const defineCommand: DefineCommand = (program, cli) => {
  cli
    .addCommand(program, 'overlaps [dirs...]', cli.t('matching.overlaps'))
    .option('--top <n>', cli.t('matching.option.top'), parseTopOption)
    .option('--project <dir>', cli.t('cli.option.project'))
    .action(async (dirs: string[], options: { json?: boolean; top?: number; project?: string }) => {
      await using services = openServices(cli, createLibraryScope(dirs, options))
      using _statusReporter = reportMatcherStatus(cli, services.getMatcher())
      const overlapService = await services.getOverlapService()
      // Directory arguments form one comparison group, because each may contain a single skill.
      const overlaps = await overlapService.findPairs({ top: options.top, isSingleGroup: dirs.length > 0 })
      const acceptedOverlaps = new Set(overlapService.partitionPairs(overlaps).accepted)
      const pairs = overlaps
        .map((overlap) => serializeOverlap(services.getLibrary(), overlap, acceptedOverlaps.has(overlap)))
        .filter(({ flagged }) => flagged || options.top !== undefined)
      cli.printResult(options, { pairs }, () => [
        ...pairs.flatMap(({ a, b, score, flagged, accepted, kind, broad = '', agents, paths, evidence, request }) => [
          `${a}  ↔  ${b}${agents.length > 0 ? `  (${agents.join(', ')})` : ''}`,
          `  ${score.toFixed(2)}  ${cli.t(flagged ? `matching.kind.${kind}` : accepted ? 'matching.accepted' : 'matching.notFlagged', { broad })}`,
          ...(evidence === 'similar' ? [] : [`  ${cli.t(`evidence.${evidence}`)}${request ? `: “${request}”` : ''}`]),
          ...(a === b ? paths.map((path) => `  ${path}`) : []),
        ]),
        // With `--top`, the number of printed pairs is not the total, so the count is omitted.
        ...(options.top === undefined
          ? [
              cli.t('matching.found', {
                count: pairs.length,
                skills: createMessage('skills.count', { count: overlapService.listLoadedSkills().length }),
              }),
              ...(acceptedOverlaps.size > 0
                ? [cli.t('matching.acceptedHidden', { count: acceptedOverlaps.size })]
                : []),
            ]
          : []),
      ])
    })
}
