import { expect, test } from '../support/app.ts'
import { createSkillMarkdown } from '../support/environment.ts'

test.skip(process.platform === 'win32', 'Windows gives every program the same variables.')

test('finds programs and directories from variables that only a slow login shell defines', async ({
  environment,
  launch,
}) => {
  const createTopicSkillText = (name, body?) =>
    createSkillMarkdown(name, `Handles ${name}. Use when the user asks about ${name}.`, body)
  environment.write({
    '.profile':
      'until [ -e "$HOME/go" ]; do /bin/sleep 1; done; export PATH="$HOME/tools" CLAUDE_CONFIG_DIR="$HOME/moved"',
    'tools/ruby': '',
    '.gemini/skills/invoices/SKILL.md': createTopicSkillText(
      'invoices',
      'Run `scripts/total.rb` and report the sum.\n',
    ),
    '.gemini/skills/invoices/scripts/total.rb': 'puts 1\n',
    'moved/skills/gardens/SKILL.md': createTopicSkillText('gardens'),
  })
  const { page } = await launch({ env: { SHELL: '/bin/sh', PATH: environment.path('nothing') } })
  const missingProgramFinding = page.getByText('This computer is missing software that skills use')
  await expect(missingProgramFinding).toBeVisible()
  environment.write({ go: '' })
  await expect(page.getByText('Found 2 skills')).toBeVisible()
  await expect(missingProgramFinding).toBeHidden()
})
