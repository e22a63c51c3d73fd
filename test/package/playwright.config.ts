import { defineConfig } from '@playwright/test'

export default defineConfig({
  outputDir: '../../test-results/package',
  workers: 1,
  // With SKILLDESK_SMOKE_HOME, hundreds of skills may have to be indexed first.
  timeout: 600_000,
  expect: { timeout: process.env.SKILLDESK_SMOKE_HOME ? 300_000 : 60_000 },
  reporter: 'list',
})
