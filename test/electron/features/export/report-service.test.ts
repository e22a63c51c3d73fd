import path from 'node:path'
import { expect, test } from 'vitest'
import { createServices } from '../../../../electron/services.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { createTemporaryEnvironment, runCli } from '../../../support/unit.ts'

test('the command-line report omits accepted overlaps and dismissed findings', { timeout: 120_000 }, async () => {
  const description = 'Summarizes meeting transcripts into notes and action items. Use when the user asks for notes.'
  const environment = createTemporaryEnvironment({
    '.claude/skills/minutes/SKILL.md': createSkillMarkdown('minutes', description, 'Read [this](missing.md).'),
    '.claude/skills/recap/SKILL.md': createSkillMarkdown('recap', description),
  })
  const file = path.join(environment.base, 'report.html')
  const getReportCounts = async () =>
    JSON.parse((await runCli(environment, ['report', '--out', file, '--force', '--json'])).stdout)
  const initialCounts = await getReportCounts()
  expect(initialCounts.overlaps).toBe(1)
  expect(initialCounts.findings).toBeGreaterThan(0)

  await using services = createServices({ host: environment.host, systemLocale: 'en', system: { fetch } })
  const { skills, findings } = services.getLibrary().state
  services.getAcceptedOverlapStore().setAccepted(skills, true)
  services.getDismissalStore().setFindingsDismissed(
    findings.map(({ key }) => key),
    true,
  )
  expect(await getReportCounts()).toEqual({ file, skills: 2, findings: 0, overlaps: 0 })
})
