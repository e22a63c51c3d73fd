import path from 'node:path'
import type { ChangePreview } from '../../../shared/changes/change.ts'
import { createMessage, type Message } from '../../../shared/messages/message.ts'
import { diffNodes } from '../history/compare.ts'
import { isSkillFile, ROOT_ENTRY, type TreeNode } from '../history/tree.ts'
import { toDisplayPath, getPathAndAncestors } from '../../platform/paths.ts'
import type { ChangePlan } from './change-plan.ts'

export type PlanDescription = Pick<ChangePreview, 'files' | 'notes' | 'notKept'>

/** Can be called before or after `plan` is applied. */
export function describePlan(plan: ChangePlan, home: string): PlanDescription {
  const short = (location: string) => toDisplayPath(home, location)
  const findOwnerPath = (location: string) =>
    getPathAndAncestors(path.dirname(location)).find((ancestor) => plan.snapshotTargets.has(ancestor))
  const toOwnerRelativePath = (location: string, ownerPath = findOwnerPath(location)) =>
    ownerPath ? path.relative(ownerPath, location).replaceAll(path.sep, '/') : short(location)

  const notes: Message[] = []
  const changedNodes = new Map<string, { from: TreeNode | null; to: TreeNode | null }>()
  const recordNodeChange = (location: string, from: TreeNode | null, to: TreeNode | null) =>
    changedNodes.set(location, {
      from: changedNodes.has(location) ? (changedNodes.get(location)?.from ?? null) : from,
      to,
    })
  const isLinkToSkill = (location: string, node: TreeNode | null) => node?.type === 'link' && !findOwnerPath(location)
  const moveDestinations = new Set(
    plan.operations.flatMap((operation) => (operation.type === 'move' ? operation.to : [])),
  )

  const moveIndexesBySource = new Map(
    plan.operations.flatMap((operation, index) =>
      operation.type === 'move' ? [[operation.path, index] as const] : [],
    ),
  )
  /** Two moves through a temporary path are shown as one. */
  const origins = new Map<string, string>()

  for (const [index, operation] of plan.operations.entries()) {
    if (operation.type === 'move') {
      const origin = origins.get(operation.path) ?? operation.path
      if ((moveIndexesBySource.get(operation.to) ?? -1) > index) {
        origins.set(operation.to, origin)
        continue
      }
      const ownerPath = findOwnerPath(origin) === findOwnerPath(operation.to) ? findOwnerPath(operation.to) : ''
      const [from, to] = [toOwnerRelativePath(origin, ownerPath), toOwnerRelativePath(operation.to, ownerPath)]
      notes.push(createMessage('change.moves', { from, to }))
    } else if (operation.type === 'trash') {
      notes.push(createMessage('change.trashes', { file: toOwnerRelativePath(operation.path) }))
      for (const [file, node] of operation.tree)
        recordNodeChange(file === ROOT_ENTRY ? operation.path : path.join(operation.path, file), node, null)
    } else if (operation.type === 'put') {
      const { path: location, from, to } = operation
      if (!isLinkToSkill(location, from ?? to)) recordNodeChange(location, from, to)
      else if (!from || !to)
        notes.push(createMessage(to ? 'change.addsLink' : 'change.removesLink', { path: short(location) }))
      else if (!moveDestinations.has(location))
        notes.push(createMessage('change.updatesLink', { path: short(location) }))
    }
  }

  const files = [...changedNodes].flatMap(([location, { from, to }]) => {
    const loadContent = (hash: string) => plan.history.objects.findObject(hash) ?? plan.contentLoaders.get(hash)?.()
    const ownerPath = findOwnerPath(location)
    const diff = diffNodes(ownerPath ? toOwnerRelativePath(location) : path.basename(location), from, to, loadContent)
    return diff ? { ...diff, owner: ownerPath ? path.basename(ownerPath) : short(path.dirname(location)) } : []
  })
  files.sort((a, b) => Number(isSkillFile(b.file)) - Number(isSkillFile(a.file)))
  return { files, notes: [...notes, ...plan.notes], notKept: plan.unstoredFiles }
}
