import type { Finding } from '../../../shared/checks/finding.ts'
import type { Translate } from '../../../shared/messages/translator.ts'

/** A finding in a skill that is about to be installed or updated. */
export function serializePackageFinding({ rule, severity, message, location }: Finding, t: Translate) {
  return { rule, severity, message: t(message), file: location?.file, line: location?.line }
}

export function formatFindingLine({ message, file, line }: ReturnType<typeof serializePackageFinding>): string {
  return `  ${file ? `${file}:${line}  ` : ''}${message}`
}
