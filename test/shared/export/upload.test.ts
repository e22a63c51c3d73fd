import * as fc from 'fast-check'
import { load, YAML11_SCHEMA } from 'js-yaml'
import { expect, test } from 'vitest'
import { isKeyFile } from '../../../shared/secrets/files.ts'
import { splitSetNames } from '../../../shared/enablement/labels.ts'
import { convertSkillForUpload } from '../../../shared/export/upload.ts'
import { parseSkillDocument } from '../../../shared/skill/document.ts'

const convertText = (text) => convertSkillForUpload(parseSkillDocument(text, 'folder'))

/** Asserts Claude's upload rules, implemented independently of the product code. */
function expectAccepted(text) {
  const {
    name,
    description,
    compatibility = '',
    ...otherFields
  }: any = load(/^---\n(.*?)\n---/s.exec(text)[1], { schema: YAML11_SCHEMA })
  expect(name).toMatch(/^(?!.*(claude|anthropic))(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*$/)
  expect(description).toMatch(/^[^<>]{1,1024}$/u)
  expect(compatibility).toMatch(/^.{0,500}$/su)
  expect(['license', 'metadata', 'allowed-tools']).toEqual(expect.arrayContaining(Object.keys(otherFields)))
}

test('a valid file is preserved byte for byte', () => {
  const text = '---\n# mine\nname: notes\ndescription: >\n  Takes notes.\nlicense: MIT\n---\nSteps.\r\n'
  expect(convertText(text)).toEqual({ name: 'notes', text, adjustments: [] })
})

test.each([
  ['会议纪要', 'hui-yi-ji-yao'],
  ['claude', 'skill'],
  ['My Claude_API helper', 'my-api-helper'],
  ['no', 'no'],
  ['2024', '2024'],
])('the name %s becomes %s', (name, expected) => {
  const result = convertText(`---\nname: "${name}"\ndescription: Does it.\n---\n`)
  expect(result.name).toBe(expected)
  expectAccepted(result.text)
})

test('for any field values, the converted file is valid and preserves the instructions', async () => {
  const words = fc.array(
    fc.constantFrom('a', ' ', '<b>', ': ', '#', '\n---\n', '会', '😀', 'Claude', '"', 'long. '.repeat(60)),
    { size: 'medium' },
  )
  const text = words.map((parts) => `x${parts.join('')}`)
  const extraFieldsArbitrary = fc.dictionary(
    fc.constantFrom('when_to_use', 'compatibility', 'metadata', 'hooks', 'license'),
    fc.oneof(text, fc.array(text), fc.boolean()),
  )
  const property = fc.property(text, text, extraFieldsArbitrary, (name, description, extraFields) => {
    const frontMatterLines = Object.entries({ name, description, ...extraFields }).map(
      ([key, value]) => `${key}: ${JSON.stringify(value)}\n`,
    )
    const result = convertText(`---\n${frontMatterLines.join('')}---\nSteps.\n`)
    expectAccepted(result.text)
    expect(result.text.endsWith('\n---\nSteps.\n')).toBe(true)
  })
  await fc.assert(property, { seed: 7, numRuns: 150 })
})

test('key files are distinguished from files with similar names', () => {
  const keyFiles = [
    '.env',
    'scripts/.env.local',
    'prod.env',
    '.ssh/config',
    'id_ed25519',
    'Credentials.JSON',
    'tls.key',
  ]
  const otherFiles = ['.env.example', 'environment.md', 'id_rsa.pub', 'tokens.json', 'references/secrets.md']
  expect([...keyFiles, ...otherFiles].filter((file) => isKeyFile(file, 'password=sunflower'))).toEqual(keyFiles)
  expect(
    isKeyFile('ca.pem', '-----BEGIN CERTIFICATE-----\nMIIBszCCAVmgAwIBAgIUQ7x9\n-----END CERTIFICATE-----\n'),
  ).toBe(false)
})

test('tags are split at English and Chinese separators', () => {
  expect(splitSetNames(' Work, #work;写作，日常、 two  words ,,')).toEqual(['Work', '写作', '日常', 'two words'])
})
