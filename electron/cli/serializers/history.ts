import type { SkillHistory } from '../../../shared/changes/version.ts'
import type { Translate } from '../../../shared/messages/translator.ts'

export const serializeHistory = ({ versions, damaged }: Pick<SkillHistory, 'versions' | 'damaged'>, t: Translate) => ({
  versions: versions.map(({ id, time, reason, title, label, changed, notKept }) => ({
    id,
    time,
    reason,
    title: t(title),
    name: label?.name,
    note: label?.note,
    changed,
    notKept,
  })),
  damaged,
})
