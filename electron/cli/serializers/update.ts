import { createTwoFilesPatch } from 'diff'
import { diffFileSets, type FileSet } from '../../../shared/install/files.ts'
import type { Message } from '../../../shared/messages/message.ts'
import type { Translate } from '../../../shared/messages/translator.ts'
import { getSkillDocument } from '../../../shared/skill/document.ts'
import { formatSourceLabel, type TrackedSkill, type UpdatePlan } from '../../features/install/updates.ts'
import { serializePackageFinding } from './package-finding.ts'

export interface UpdateOutcome {
  readonly trackedSkill: TrackedSkill
  status: 'current' | 'available' | 'updated' | 'failed'
  cause?: Message
  plan?: UpdatePlan
}

export const serializeFileChanges = (currentFiles: FileSet, newFiles: FileSet) =>
  diffFileSets(currentFiles, newFiles).map(({ file, status, before, after }) => ({
    file,
    status,
    diff: createTwoFilesPatch(file, file, before, after, undefined, undefined, { timeout: 2_000 }) ?? '',
  }))

export function serializeUpdateOutcome(
  { trackedSkill, status, cause, plan }: UpdateOutcome,
  home: string,
  t: Translate,
) {
  return {
    name: getSkillDocument(trackedSkill.skill).name,
    path: trackedSkill.skill.path,
    source: formatSourceLabel(trackedSkill, home),
    status,
    files: plan && serializeFileChanges(plan.mine, plan.files),
    findings: plan && [...plan.dangers, ...plan.findings].map((finding) => serializePackageFinding(finding, t)),
    merged: plan?.merged,
    kept: plan?.kept,
    conflicts: plan?.conflicts.map(({ file, kind }) => ({ file, kind })),
    cause: cause && t(cause),
  }
}

export type UpdateOutcomeJson = ReturnType<typeof serializeUpdateOutcome>
