// Regenerates the screenshots in docs/images, with the example library installed for three agents in a test
// environment.
import path from 'node:path'
import { EXAMPLE_FILES } from '../../shared/examples/index.ts'
import { LANGUAGES } from '../../shared/messages/message.ts'
import { loadTranslator } from '../../shared/messages/load-translator.ts'
import { launchApp, openAgentListings } from '../support/app.ts'
import { MEETING_CONFLICT, submitReview } from '../support/review.ts'
import { createTestEnvironment } from '../support/environment.ts'

const REVIEW_CONFLICTS = {
  en: [MEETING_CONFLICT],
  zh: [{ a: 'feature-spec', b: 'requirements-doc', request: '帮我写一份需求文档', reason: '两者都能写需求文档。' }],
}
const IMAGES_DIRECTORY = path.resolve(import.meta.dirname, '../../docs/images')
const REQUESTS = {
  en: ['Write up the minutes from this call', 'What did we decide in the meeting?', 'Summarize this transcript'],
  zh: ['把这次通话整理成会议纪要', '会上定了哪些待办事项？', '总结一下这份会议记录'],
}

async function captureAllScreenshots(language) {
  const t = await loadTranslator(language)
  const environment = createTestEnvironment({
    ...Object.fromEntries(Object.entries(EXAMPLE_FILES).map(([file, text]) => [`.agents/skills/${file}`, text])),
    '.claude/skills': { link: '.agents/skills' },
    '.codex': { folder: true },
    '.copilot': { folder: true },
  })
  environment.env.PATH = environment.path('bin')
  const { app, page, invokeRequest, goTo, openSkill } = await launchApp(environment, { size: [1180, 760] })
  const openScreen = (screen) => goTo(new RegExp(`^${t(`screen.${screen}` as any)}`))
  const clickButton = (name) => page.getByRole('button', { name, exact: true }).first().click()
  async function captureScreenshot(name) {
    await page.mouse.move(0, 0)
    await page.waitForTimeout(1_500)
    await page.screenshot({ path: path.join(IMAGES_DIRECTORY, `${name}-${language}.png`) })
  }
  const [mainSkill, overlappingSkill] =
    language === 'en' ? ['meeting-notes', 'summarizer'] : ['huiyi-jiyao', 'feature-spec']

  try {
    await invokeRequest('setPreferences', { language, theme: 'light' })
    await submitReview(invokeRequest, REVIEW_CONFLICTS[language])
    await openScreen('map')
    // The translated skill is paired only after the model has embedded both descriptions.
    await page.locator('.map-detail').getByText('huiyi-jiyao').waitFor({ timeout: 120_000 })
    await captureScreenshot('map')
    await openScreen('inbox')
    await captureScreenshot('inbox')
    await openAgentListings(page)
    await captureScreenshot('agents')

    await openSkill(overlappingSkill, t('tab.overview'))
    await clickButton(t('overlaps.sortOut'))
    await clickButton(language === 'en' ? mainSkill : 'requirements-doc')
    await captureScreenshot('settle')
    await page.keyboard.press('Escape')

    await openSkill(mainSkill, t('tab.tests'))
    await page.getByRole('searchbox').first().fill('')
    await clickButton(t('tests.paste'))
    await page.getByLabel(t('tests.requests')).fill(REQUESTS[language].join('\n'))
    await clickButton(t('tests.add'))
    await page.locator('.toast').getByRole('button').last().click()
    await captureScreenshot('tests')
    await page.getByRole('tab', { name: t('tab.edit') }).click()
    await captureScreenshot('editor')
  } finally {
    await app.close()
    environment.remove()
  }
}

for (const language of LANGUAGES) await captureAllScreenshots(language)
