import type { SkillDraft } from '../../../shared/authoring/skill-draft.ts'
import type { DraftSource } from '../../../shared/authoring/source.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import { maskSecrets } from '../../../shared/secrets/mask.ts'
import type { InstallPlan } from '../../features/install/install-service.ts'
import type { AddResultJson } from './add.ts'

export function serializeCreateResult(
  { installed, dryRun, alsoReaches, budgets }: AddResultJson,
  { additions: [addition] }: InstallPlan,
  { generation }: SkillDraft,
  { omissions }: DraftSource,
  t: Translate,
) {
  return {
    installed: installed.map(({ name, path, dangers, findings, overlaps }) => ({
      name,
      path,
      description: maskSecrets(addition?.skillPackage.description ?? ''),
      files: [...(addition?.files.keys() ?? [])],
      dangers,
      findings,
      overlaps,
    })),
    dryRun,
    alsoReaches,
    budgets,
    omissions: omissions.map((omission) => t(omission)),
    tests: { trigger: generation?.triggerCases.length ?? 0, output: generation?.outputCases.length ?? 0 },
  }
}
