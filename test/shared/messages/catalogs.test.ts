import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { en } from '../../../shared/messages/en/index.ts'
import { createMessage } from '../../../shared/messages/message.ts'
import { createTranslator } from '../../../shared/messages/translator.ts'
import { zh } from '../../../shared/messages/zh/index.ts'

const ids = Object.keys(en).filter((id) => !id.endsWith('_one'))
const getPlaceholders = (text) =>
  [...new Set(text.match(/{{\w+}}/g))].filter((name) => name !== '{{count}}').sort((a: any, b) => a.localeCompare(b))

test('both languages have the same messages, with the same placeholders', () => {
  expect(Object.keys(zh).sort()).toEqual(ids.toSorted())
  expect(ids.filter((id) => getPlaceholders(zh[id]).join() !== getPlaceholders(en[id]).join())).toEqual([])
})

test('no Chinese message is an untranslated English sentence', () => {
  const isSentence = (text) => /([a-z]+ ){3}/.test(text)
  expect(ids.filter((id) => isSentence(zh[id]) && !/\p{Script=Han}/u.test(zh[id]))).toEqual([])
})

test('no id is defined in two catalog modules', async () => {
  const directory = path.resolve(import.meta.dirname, '../../../shared/messages/en')
  const files = fs.readdirSync(directory).filter((file) => file !== 'index.ts' && file.endsWith('.ts'))
  const modules = await Promise.all(files.map((file) => import(path.join(directory, file))))
  const allIds = modules.flatMap((catalogModule) => Object.values<any>(catalogModule).flatMap(Object.keys))
  expect(allIds.filter((id, i) => allIds.indexOf(id) !== i)).toEqual([])
})

test('plurals, lists and nested messages are formatted for the language', () => {
  const [translateEnglish, translateChinese] = [createTranslator('en', en), createTranslator('zh', zh)]
  expect([1, 2].map((count) => translateEnglish('skills.count', { count }))).toEqual(['1 skill', '2 skills'])
  expect(translateChinese('skills.count', { count: 1 })).toBe('1 个技能')
  expect(translateEnglish('error.unexpected', { detail: ['a', 'b'] })).toContain('a and b')
  expect(translateChinese('error.unexpected', { detail: createMessage('common.close') })).toContain('关闭')
})

test.for(['{{kept}}', '$t(common.close)', '$& <b>', '{{- file}}'])(
  'a value such as %s is inserted literally',
  (file) => {
    expect(createTranslator('en', en)('store.damaged', { file, kept: 'K' })).toBe(
      en['store.damaged'].split('{{file}}').join('\0').replace('{{kept}}', 'K').split('\0').join(file),
    )
  },
)
