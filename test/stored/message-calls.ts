import path from 'node:path'
import { SyntaxKind } from 'typescript/ast'
import { API, TypeFlags } from 'typescript/sync'

const ROOT = path.resolve(import.meta.dirname, '../..')
/** Callees that take `(id, values)`. Other helpers that take an id supply the values themselves. */
const MESSAGE_CALLEE = /^(t|translate|createMessage|toMessage|UserFacingError)$/

export interface MessageCall {
  readonly location: string
  /** Every id that the first argument's type allows. */
  readonly ids: string[]
  /** The property names of the second argument's type. */
  readonly valueNames: string[]
}

const getUnionMembers = (type) => (type.flags & TypeFlags.Union ? type.getTypes() : [type])

/**
 * Finds each call in the source whose first argument has a literal type, or a union of fewer than 50, in `messageIds`.
 * Calls whose values have an index signature are skipped, because their type does not name the properties.
 */
export function findMessageCalls(messageIds: ReadonlySet<string>): MessageCall[] {
  const api = new API({ cwd: ROOT })
  using _ = { [Symbol.dispose]: () => api.close() }
  const [{ program, checker }] = api.createSnapshot({ openProjects: [path.join(ROOT, 'tsconfig.json')] }).getProjects()
  const calls: MessageCall[] = []

  function visitNode(node, fileName) {
    node.forEachChild((child) => visitNode(child, fileName))
    if (node.kind !== SyntaxKind.CallExpression && node.kind !== SyntaxKind.NewExpression) return
    const [idArgument, valuesArgument] = node.arguments ?? []
    if (!idArgument || !MESSAGE_CALLEE.test((node.expression.name ?? node.expression).text)) return
    const ids = getUnionMembers(checker.getTypeAtLocation(idArgument)).map((type) => type.value)
    if (ids.length >= 50 || !ids.every((id) => messageIds.has(id))) return
    const valueTypes = valuesArgument ? getUnionMembers(checker.getTypeAtLocation(valuesArgument)) : []
    if (valueTypes.some((type) => checker.getIndexInfosOfType(type).length > 0)) return
    const valueNames = valueTypes.flatMap((type) => checker.getPropertiesOfType(type).map(({ name }) => name))
    calls.push({ location: path.relative(ROOT, fileName), ids, valueNames })
  }

  for (const fileName of program.getSourceFileNames()) {
    if (!fileName.includes('node_modules') && /\.tsx?$/.test(fileName))
      visitNode(program.getSourceFile(fileName), fileName)
  }
  return calls
}
