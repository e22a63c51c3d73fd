import type { ReactNode } from 'react'
import type { ChangePreview } from '../../shared/changes/change.ts'
import { createMessage, type MessageId } from '../../shared/messages/message.ts'
import { Details } from '../components/layout.tsx'
import { useT } from '../translate.ts'
import { DiffNotes } from './diff-view.tsx'

const SUMMARY_ID_BY_NOTE_ID = new Map<MessageId, MessageId>([
  ['change.addsLink', 'change.summary.addsLink'],
  ['change.removesLink', 'change.summary.removesLink'],
  ['change.updatesLink', 'change.summary.updatesLink'],
  ['change.moves', 'change.summary.moves'],
  ['change.trashes', 'change.summary.trashes'],
])

/** Shows one count for each kind of repeated note and for `files`, and collapses `children`. Other notes stay visible. */
export function ChangeSummary({
  notes,
  files,
  children,
}: Pick<ChangePreview, 'notes' | 'files'> & { children: ReactNode }) {
  const t = useT()
  const noteSummaries = [...Map.groupBy(notes, ({ id }) => SUMMARY_ID_BY_NOTE_ID.get(id))].flatMap(([id, group]) =>
    id && group.length > 1 ? createMessage(id, { count: group.length }) : group,
  )
  const fileSummaries = [...Map.groupBy(files, ({ status }) => status)].map(([status, group]) =>
    createMessage(`change.summary.${status}`, { count: group.length }),
  )
  return (
    <>
      <DiffNotes notes={[...noteSummaries, ...fileSummaries]} />
      <Details label={t('change.summary.details')}>{children}</Details>
    </>
  )
}
