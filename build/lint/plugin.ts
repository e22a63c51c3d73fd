import path from 'node:path'
import { findLayerViolation } from './layers.ts'

interface ImportNode {
  readonly source?: { readonly value?: unknown } | null
}

interface LintContext {
  readonly cwd: string
  readonly filename: string
  report(diagnostic: { node: unknown; message: string }): void
}

function createVisitor(context: LintContext) {
  const toSegments = (file: string) => path.relative(context.cwd, file).split(path.sep)
  function checkImport({ source }: ImportNode): void {
    if (typeof source?.value !== 'string' || !source.value.startsWith('.')) return
    const importedFile = path.resolve(path.dirname(context.filename), source.value)
    const message = findLayerViolation(toSegments(context.filename), toSegments(importedFile))
    if (message) context.report({ node: source, message })
  }
  return {
    ImportDeclaration: checkImport,
    ImportExpression: checkImport,
    ExportNamedDeclaration: checkImport,
    ExportAllDeclaration: checkImport,
    TSImportType: checkImport,
  }
}

export default { meta: { name: 'architecture' }, rules: { layers: { create: createVisitor } } }
