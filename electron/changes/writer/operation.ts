import path from 'node:path'
import * as z from 'zod'
import { UserFacingError } from '../../../shared/messages/message.ts'
import { keySchema } from '../history/keys.ts'
import { treeNodeSchema, treeSchema, type TreeNode } from '../history/tree.ts'

/** Steps compile to these operations. Each is atomic, specifies its expected state, and has an inverse. */
export const operationSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('put'),
    path: z.string(),
    from: treeNodeSchema.nullable(),
    to: treeNodeSchema.nullable(),
  }),
  z.object({ type: z.literal('move'), path: z.string(), to: z.string() }),
  /** A file is the root of its own tree. */
  z.object({ type: z.literal('trash'), path: z.string(), tree: treeSchema }),
  z.object({ type: z.literal('key'), path: z.string(), from: keySchema, to: keySchema }),
])
export type Operation = z.infer<typeof operationSchema>
export type PutOperation = Extract<Operation, { type: 'put' }>

export class ChangedOnDiskError extends UserFacingError {
  readonly path: string

  constructor(path: string) {
    super('write.changedOnDisk', { file: path })
    this.path = path
  }
}

export function isSameNode(a: TreeNode | null, b: TreeNode | null): boolean {
  if (a?.type === 'file' && b?.type === 'file') return a.hash === b.hash && a.mode === b.mode
  if (a?.type === 'folder' && b?.type === 'folder') return a.mode === b.mode
  // Windows reports a junction's target with a trailing separator.
  if (a?.type === 'link' && b?.type === 'link') return path.join(a.target, 'x') === path.join(b.target, 'x')
  if (a?.type === 'not-kept' && b?.type === 'not-kept') return a.size === b.size
  return a === b
}

/**
 * Returns operations that create `nodes` at unused paths. A read-only directory gets its mode after it is populated.
 */
export function createPutOperations(nodes: readonly (readonly [string, TreeNode])[]): PutOperation[] {
  const finalModeOperations: PutOperation[] = []
  const puts = nodes.flatMap(([location, node]): PutOperation[] => {
    if (node.type === 'not-kept') return []
    const writableNode = node.type === 'folder' ? { ...node, mode: node.mode | 0o700 } : node
    if (!isSameNode(writableNode, node))
      finalModeOperations.unshift({ type: 'put', path: location, from: writableNode, to: node })
    return [{ type: 'put', path: location, from: null, to: writableNode }]
  })
  return [...puts, ...finalModeOperations]
}

export function invertOperation(operation: Operation): Operation[] {
  switch (operation.type) {
    case 'put':
      return [{ ...operation, from: operation.to, to: operation.from }]
    case 'key':
      return [{ ...operation, from: operation.to, to: operation.from }]
    case 'move':
      return [{ ...operation, path: operation.to, to: operation.path }]
    case 'trash':
      return createPutOperations(operation.tree.map(([file, node]) => [path.join(operation.path, file), node]))
  }
}

export function listOperationPaths(operations: readonly Operation[]): string[] {
  const paths = operations.flatMap((operation) =>
    operation.type === 'move' ? [operation.path, operation.to] : [operation.path],
  )
  return [...new Set(paths)]
}

export function listOperationNodes(operation: Operation): (TreeNode | null)[] {
  if (operation.type === 'put') return [operation.from, operation.to]
  return operation.type === 'trash' ? operation.tree.map(([, node]) => node) : []
}
