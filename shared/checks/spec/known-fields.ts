import { getAgentTraits } from '../../agents/traits.ts'
import { TESTED_AGENT_IDS } from '../rule-context.ts'

/** Fields that change some agent's behavior, so that a misspelling matters. */
const ACTIVE_FIELDS = new Set(TESTED_AGENT_IDS.flatMap((agent) => getAgentTraits(agent).fields))

const SPEC_FIELDS = 'name description license compatibility metadata allowed-tools'
const COMMON_FIELDS =
  'version author authors tags category keywords homepage triggers trigger when_not_to_use whenToUse inputs outputs priority globs platforms type dependencies requires'

export const KNOWN_FIELDS = new Set([...ACTIVE_FIELDS, ...`${SPEC_FIELDS} ${COMMON_FIELDS}`.split(' ')])

const normalizeKey = (key: string) =>
  key
    .toLowerCase()
    .replace(/[^a-z]/g, '')
    .replace('invokable', 'invocable')
const FIELD_BY_NORMALIZED_KEY = new Map([...ACTIVE_FIELDS].map((key) => [normalizeKey(key), key]))

/** Returns the field that an unknown `key` differs from only in case and separators. */
export const findIntendedField = (key: string) =>
  KNOWN_FIELDS.has(key) ? undefined : FIELD_BY_NORMALIZED_KEY.get(normalizeKey(key))
