import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { createTemporaryEnvironment, runCli } from '../support/unit.ts'
import reportedCases from './reported-cases.json' with { type: 'json' }

const getNames = (rows) => rows.map(({ name }) => name)
/** Returns `skill name: message` for each finding of `rule`. A library-wide finding has no skill name. */
const listFindings = ({ skills, library }, rule) =>
  [...skills, { name: '', findings: library }].flatMap(({ name, findings }) =>
    findings.filter((finding) => finding.rule === rule).map(({ message }) => `${name}: ${message}`),
  )
const expectFindings =
  (rule, ...patterns) =>
  ({ first }) =>
    expect(listFindings(first, rule)).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)))
const expectMealPlanOmitted =
  (word) =>
  ({ first }) => {
    expect(getNames(first.listing)).toEqual(['trip-plan'])
    expect(first.leftOut).toMatchObject([{ name: 'meal-plan', message: expect.stringContaining(word) }])
  }

/** `first` and `second` are the JSON outputs of the case's commands. `run` executes another command. */
const EXPECTATIONS = {
  'permission-deny'({ first, second }) {
    expect(first.listing).toEqual([])
    expect(first.leftOut[0]).toMatchObject({
      reason: 'denied',
      message: expect.stringMatching(/“Skill” in .*settings/),
    })
    expect(getNames(second.listing)).toEqual(['meal-plan', 'trip-plan'])
    expect(getNames(second.blocked)).toEqual(['meal-plan'])
  },
  'plugin-two-scopes': ({ first }) => expect(getNames(first.listing)).toEqual(['household:meal-plan']),
  async 'no-invoker'({ first, run }) {
    expectFindings('no-invoker', /neither the model nor you/)({ first })
    expect((await run(['sees', 'claude-code'])).leftOut).toMatchObject([{ reason: 'no-invoker' }])
  },
  'openclaw-requires': expectMealPlanOmitted('pantryctl'),
  'hermes-platforms': expectMealPlanOmitted('platforms'),
  'replace-loses-files'({ environment }) {
    expect(environment.read('.claude/skills/meal-plan/SKILL.md')).toContain('by aisle')
    expect(environment.read('.claude/skills/meal-plan/.env')).toBe('HOUSEHOLD_SIZE=4\n')
    expect(environment.read('.claude/skills/meal-plan/my-notes.md')).toBe('Nobody here eats mushrooms.\n')
  },
  async 'project-switch'({ run }) {
    for (const agent of ['opencode', 'claude-code'])
      expect(getNames((await run(['sees', agent, '--project', '<PROJECT>'])).listing)).toEqual(['meal-plan'])
  },
  'shared-references'({ environment }) {
    fs.rmSync(environment.path('downloads'), { recursive: true })
    for (const directory of ['.claude/skills/meal-plan', '.claude/skills/trip-plan']) {
      const [reference] = /[\w./]*units\.md/.exec(environment.read(`${directory}/SKILL.md`))!
      expect(environment.read(path.join(directory, reference))).toContain('Use metric units')
    }
  },
  async 'upload-file-count'({ first, environment, run }) {
    expect(first.skills[0].adjustments).toEqual([expect.stringMatching(/201 files.*more than 200/)])
    fs.rmSync(environment.path('.claude/skills/meal-plan/recipes/0.md'))
    expect((await run(['export', 'meal-plan', '--dry-run'])).skills[0].adjustments).toEqual([])
  },
  async 'symlink-as-text'({ first, run }) {
    expectFindings('link-as-text', /^meal-plan: .*Git checked/, /^trip-plan: .*Git checked/)({ first })
    expect(first.summary.errors).toBe(2)
    expect((await run(['sees', 'claude-code', '--project', '<PROJECT>'])).leftOut).toMatchObject([
      { cause: 'link-as-text' },
    ])
  },
  async 'agents-directory-only'({ first, run }) {
    expect(first.listing).toEqual([])
    expect(getNames((await run(['sees', 'claude-code'])).listing)).toEqual(['meal-plan'])
  },
  'dollar-substitution': expectFindings('argument-substituted', /^expense-total: .*replaces \$1/),
  'plugin-entry-is-file': expectFindings('plugin-entry-invalid', /^meal-plan: .*names SKILL\.md/),
  'builtin-name-clash': expectFindings('built-in-replaced', /^code-review: .*displaces/),
  'stale-claude-md': expectFindings('instructions-stale', /CLAUDE\.md.*trip-plan/),
  'skill-dir-variable': expectFindings('variable-not-substituted', /Codex will not substitute \$\{CLAUDE_SKILL_DIR\}/),
}

test.each<any>(reportedCases)('$id', async ({ id, files, generate, command, secondCommand }) => {
  const environment = createTemporaryEnvironment({ '../project': { folder: true } })
  const expandPaths = (text) =>
    text
      .replaceAll('<HOME>', environment.home.replaceAll('\\', '/'))
      .replaceAll('<PROJECT>', environment.path('../project'))
  const generatedFiles = Array.from({ length: generate?.count ?? 0 }, (_, index) => [
    `${generate.directory}/${index}.md`,
    'Soup\n',
  ])
  environment.write(
    Object.fromEntries(
      [...Object.entries(files), ...generatedFiles].map(([file, text]) => [
        file.startsWith('~/') ? file.slice(2) : `../${file}`,
        expandPaths(text),
      ]),
    ),
  )
  const run = async (args) => (await runCli(environment, [...args.map(expandPaths), '--json'])).json()
  const first = await run(command)
  await EXPECTATIONS[id]({ first, second: secondCommand && (await run(secondCommand)), environment, run })
})
