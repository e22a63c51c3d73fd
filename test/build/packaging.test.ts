import { validateConfiguration } from 'app-builder-lib/out/util/config/config.js'
import { expect, test } from 'vitest'
import { createBuilderConfiguration } from '../../build/electron-builder.ts'
import { requireMatchingModel } from '../../build/matching-model.ts'
import { createTemporaryEnvironment } from '../support/unit.ts'

const RELEASE_ENV = {
  SKILLDESK_RELEASE_URL: 'https://example.invalid/releases/latest/',
  SKILLDESK_MAINTAINER: 'A maintainer',
  CSC_LINK: 'certificate.p12',
}

test.each([{}, RELEASE_ENV])(
  "the configuration for every platform is valid against electron-builder's schema",
  async (env) => {
    await expect(
      validateConfiguration(createBuilderConfiguration(env), { isEnabled: false } as any),
    ).resolves.toBeUndefined()
  },
)

test('without environment variables, the configuration has no publish URL, no deb target and an ad hoc signature', () => {
  expect(createBuilderConfiguration({ CSC_LINK: '' })).toMatchObject({
    publish: null,
    extraMetadata: { releases: undefined },
    mac: { identity: '-', hardenedRuntime: false },
    linux: { target: ['AppImage', 'tar.gz'] },
  })
})

test('a release reads its URL and certificate from environment variables', () => {
  const { publish, mac, linux } = createBuilderConfiguration(RELEASE_ENV)
  expect(publish).toEqual({ provider: 'generic', url: 'https://example.invalid/releases/latest/download' })
  expect(mac).toMatchObject({ forceCodeSigning: true })
  expect(mac).not.toHaveProperty('identity')
  expect(linux.target).toContain('deb')
  expect(() => createBuilderConfiguration({ SKILLDESK_RELEASE_URL: 'http://example.invalid' })).toThrow('https')
})

test.each([{}, { 'dist/matching-model/edition.txt': 'older' }])(
  'packaging throws when the models are missing or outdated',
  (tree) => {
    expect(() => requireMatchingModel(createTemporaryEnvironment(tree).path('dist'))).toThrow('no matching models')
  },
)
