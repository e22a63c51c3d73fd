import { expect, test } from 'vitest'
import { setJsonValue } from '../../../../electron/library/agents/edit-json.ts'

test.for(['{"a": {"b": 1, "b": 2}}', '{"a": {"b": 1}, "a": {"b": 2}}', '{"a": {"b": 1}, "a": {}}'])(
  'setJsonValue changes the effective one of duplicate keys: %s',
  (text) => expect(JSON.parse(setJsonValue(text, ['a', 'b'], 3))).toEqual({ a: { b: 3 } }),
)
