import { findLabeledSecrets } from './labeled.ts'
import { findKnownFormats } from './known-formats.ts'
import { findPositionalSecrets } from './positions.ts'
import { findPrivateKeys } from './private-keys.ts'
import { isGeneratedKey } from './values.ts'
import type { Secret } from './secret.ts'
import { findTableSecrets } from './tables.ts'

export type { Secret, SecretKind } from './secret.ts'

/** The maximum length of a secret and its label on one line. */
export const MAX_SECRET_CONTEXT_LENGTH = 400

const DETECTORS = [findPrivateKeys, findKnownFormats, findLabeledSecrets, findPositionalSecrets, findTableSecrets]

/** The secrets of `text`, in order of position. Overlapping matches are merged into one span. */
export function findSecrets(text: string): Secret[] {
  const secrets: Secret[] = []
  for (const secret of DETECTORS.flatMap((runDetector) => runDetector(text)).sort((a, b) => a.from - b.from)) {
    const previous = secrets.at(-1)
    if (!previous || secret.from >= previous.to) secrets.push(secret)
    else secrets[secrets.length - 1] = { ...previous, to: Math.max(previous.to, secret.to) }
  }
  return secrets
}

const TEST_FILE = /(?:^|\/)tests?\/(?:.*\/)?test_[^/]+\.py$|_test\.go$|\.(?:test|spec)\.[cm]?[jt]sx?$/
const REDACTION_CALL = /(?:redact|scrub|mask|saniti[sz]e)\w*\(/i
const MIN_KEY_LENGTH_IN_TEST = 28

/**
 * Like `findSecrets`, but excludes the fixtures of a test of secret redaction, which imitate real secrets on purpose.
 * Known formats and long generated keys are never excluded.
 */
export function findSecretsInFile(file: string, text: string): Secret[] {
  const secrets = findSecrets(text)
  if (secrets.length === 0 || !TEST_FILE.test(file) || !REDACTION_CALL.test(text)) return secrets
  return secrets.filter(
    ({ from, to, kind }) =>
      kind === 'known-format' ||
      kind === 'private-key' ||
      (to - from >= MIN_KEY_LENGTH_IN_TEST && isGeneratedKey(text.slice(from, to))),
  )
}
