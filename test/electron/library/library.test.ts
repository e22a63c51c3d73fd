import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { Library } from '../../../electron/library/library.ts'
import { MAX_ENTRIES_PER_SKILL } from '../../../electron/library/read-directory.ts'
import { MAX_DIRECTORIES_SEARCHED } from '../../../electron/library/walk-root.ts'
import { MAX_SKILL_FILE_BYTES, getSkillReaders } from '../../../shared/skill/skill.ts'
import { createSkillMarkdown } from '../../support/environment.ts'
import { createTemporaryEnvironment } from '../../support/unit.ts'
import { testWith } from '../../support/capabilities.ts'

const SKILL_TEXT = createSkillMarkdown('a', 'Plans meals. Use when the user is hungry.')
const VALID_SKILL = { '.claude/skills/good/SKILL.md': SKILL_TEXT }

/** Maps each skill's directory name to its file name, or to the cause of its load failure. */
const summarizeSkills = (library) =>
  Object.fromEntries(
    library.state.skills.map(({ directoryName, source }) => [directoryName, source.fileName ?? source.cause]),
  )

describe('skill discovery', () => {
  test('one real directory is one skill, regardless of how many symlinks point to it', () => {
    const environment = createTemporaryEnvironment({
      '.agents/skills/a/SKILL.md': SKILL_TEXT,
      '.claude/skills/renamed': { link: '.agents/skills/a' },
      '.gemini/skills': { link: '.agents/skills' },
    })
    const [skill, ...otherSkills] = new Library(environment.host).state.skills
    expect(otherSkills).toEqual([])
    expect(skill.path).toBe(environment.path('.agents/skills/a'))
    expect(skill.locations).toHaveLength(3)
    expect(getSkillReaders(skill).sort()).toEqual(['claude-code', 'gemini-cli'])
  })

  test('reads ~/.agents/skills with no agent installed', () => {
    expect(
      summarizeSkills(new Library(createTemporaryEnvironment({ '.agents/skills/a/SKILL.md': SKILL_TEXT }).host)),
    ).toEqual({ a: 'SKILL.md' })
  })

  test('lists broken skills together with valid ones', () => {
    const environment = createTemporaryEnvironment({
      ...VALID_SKILL,
      '.claude/skills/empty': { folder: true },
      '.claude/skills/notes/todo.txt': 'x',
      '.claude/skills/dangling': { link: 'gone' },
      '.claude/skills/dangling-file/SKILL.md': { link: 'gone.md' },
      '.claude/skills/loop': { link: '.claude/skills/loop' },
      '.claude/skills/home': { link: '.' },
      '.claude/skills/lower/skill.md': SKILL_TEXT,
      '.claude/skills/notepad/SKILL.md.txt': SKILL_TEXT,
      '.claude/skills/huge/SKILL.md': 'x'.repeat(MAX_SKILL_FILE_BYTES + 1),
      '.claude/skills/folder-for-file/SKILL.md': { folder: true },
      '.claude/skills/lone.md': SKILL_TEXT,
    })
    expect(summarizeSkills(new Library(environment.host))).toEqual({
      good: 'SKILL.md',
      empty: 'empty-folder',
      notes: 'no-skill-file',
      dangling: 'dangling-link',
      'dangling-file': 'dangling-link',
      loop: 'link-loop',
      home: 'link-loop',
      lower: 'skill.md',
      notepad: 'SKILL.md.txt',
      huge: 'too-large',
      'folder-for-file': 'unreadable',
      lone: 'lone.md',
    })
  })

  test('ignores files and directories that are not skills', () => {
    const environment = createTemporaryEnvironment({
      ...VALID_SKILL,
      '.claude/skills/README.md': SKILL_TEXT,
      '.claude/skills/index.md': '# My skills',
      '.claude/skills/.DS_Store': 'x',
      '.claude/skills/.github/workflow.yml': 'x',
      '.claude/skills/good/node_modules/b/SKILL.md': SKILL_TEXT,
      '.claude/skills/good/references/skill.md': SKILL_TEXT,
    })
    expect(summarizeSkills(new Library(environment.host))).toEqual({ good: 'SKILL.md' })
  })

  test('finds skills in groups and inside other skills', () => {
    const environment = createTemporaryEnvironment({
      '.agents/skills/g/h/deep/SKILL.md': SKILL_TEXT,
      '.agents/skills/g/h/deep/x/inner/SKILL.md': SKILL_TEXT,
    })
    const locations = new Library(environment.host).state.skills.map(({ locations: [location] }) => [
      location.segments.join('/'),
      location.insideSkill,
    ])
    expect(locations).toEqual([
      ['g/h/deep', false],
      ['g/h/deep/x/inner', true],
    ])
  })

  test('follows a symlink cycle between two directories only once', () => {
    const environment = createTemporaryEnvironment({
      'one/a/SKILL.md': SKILL_TEXT,
      'one/next': { link: 'two' },
      'two/back': { link: 'one' },
      '.agents/skills/one': { link: 'one' },
    })
    expect(summarizeSkills(new Library(environment.host))).toEqual({ a: 'SKILL.md', back: 'link-loop' })
  })

  testWith('specialFiles')('does not block on a FIFO named SKILL.md', () => {
    const environment = createTemporaryEnvironment({ '.claude/skills/pipe': { folder: true } })
    execFileSync('mkfifo', [environment.path('.claude/skills/pipe/SKILL.md')])
    expect(summarizeSkills(new Library(environment.host))).toEqual({ pipe: 'unreadable' })
  })

  test('stops at the directory and entry count limits, and still loads the other skills', () => {
    const environment = createTemporaryEnvironment({ ...VALID_SKILL, '.claude/skills/big/SKILL.md': SKILL_TEXT })
    for (let i = 0; i <= MAX_DIRECTORIES_SEARCHED; i++)
      fs.mkdirSync(environment.path(`.claude/skills/archive/${i}`), { recursive: true })
    for (let i = 0; i <= MAX_ENTRIES_PER_SKILL; i++) fs.writeFileSync(environment.path(`.claude/skills/big/${i}`), '')
    const library = new Library(environment.host)
    expect(summarizeSkills(library)).toEqual({ archive: 'too-many-folders', big: 'SKILL.md', good: 'SKILL.md' })
    expect(library.state.skills.filter((skill) => !skill.filesComplete).map((skill) => skill.directoryName)).toEqual([
      'big',
    ])
  })

  test('an added directory may be one skill, a directory of skills or a repository', () => {
    const environment = createTemporaryEnvironment({
      'one/SKILL.md': SKILL_TEXT,
      'many/a/SKILL.md': SKILL_TEXT,
      'many/broken/x.txt': 'x',
      'repo/skills/b/SKILL.md': SKILL_TEXT,
      'repo/docs/x.md': 'x',
    })
    const scanDirectory = (directory) =>
      summarizeSkills(
        new Library(environment.host, { directories: [environment.path(directory)], directoriesOnly: true }),
      )
    expect(scanDirectory('one')).toEqual({ one: 'SKILL.md' })
    expect(scanDirectory('many')).toEqual({ a: 'SKILL.md', broken: 'no-skill-file' })
    expect(scanDirectory('repo')).toEqual({ b: 'SKILL.md' })
  })
})

describe('refreshing', () => {
  const tree = { ...VALID_SKILL, '.claude/skills/other/SKILL.md': SKILL_TEXT, '.claude/skills/empty': { folder: true } }
  const listReloadedSkills = (library, refresh) => {
    const before = new Set(library.state.skills)
    refresh()
    return library.state.skills.filter((skill) => !before.has(skill)).map((skill) => path.basename(skill.path))
  }

  test('reloads only the changed skill', () => {
    const environment = createTemporaryEnvironment(tree)
    const library = new Library(environment.host)
    environment.write({ '.claude/skills/good/scripts/run.sh': 'echo' })
    expect(
      listReloadedSkills(library, () => library.refresh([environment.path('.claude/skills/good/scripts/run.sh')])),
    ).toEqual(['good'])
  })

  test("disabling a skill in one agent's settings reuses the skills, their findings and the other agents' listings", () => {
    const environment = createTemporaryEnvironment({ ...tree, '.gemini/skills/third/SKILL.md': SKILL_TEXT })
    const library = new Library(environment.host)
    const before = library.state
    const [claudeListing, geminiListing] = before.listings
    environment.write({ '.claude/settings.json': '{"skillOverrides":{"good":"off"}}' })
    library.refresh([])
    expect(library.state.skills).toBe(before.skills)
    expect(library.state.getSkillFindings).toBe(before.getSkillFindings)
    expect(library.state.listings[1]).toBe(geminiListing)
    expect(library.state.listings[0].entries).toHaveLength(claudeListing.entries.length - 1)
  })

  test('changing a setting that a rule depends on rechecks the skills', () => {
    const environment = createTemporaryEnvironment({
      '.codex/skills/helper/SKILL.md': createSkillMarkdown('helper', 'Plans meals. Use when hungry.'),
    })
    const library = new Library(environment.host)
    const listRules = () => library.state.findings.map(({ rule }) => rule)
    expect(listRules()).toContain('name-vague')
    environment.write({ '.codex/config.toml': '[features]\nomit_skill_descriptions = false\n' })
    library.refresh([])
    expect(listRules()).not.toContain('name-vague')
  })

  test('keeps the same state object when nothing changed', () => {
    const library = new Library(createTemporaryEnvironment(tree).host)
    const { state } = library
    library.refresh([])
    expect(library.state).toBe(state)
  })

  testWith('inodeMetadata')('hasChangedOnDisk detects an edit that emitted no event', async () => {
    const environment = createTemporaryEnvironment(tree)
    await delay(50)
    const library = new Library(environment.host)
    environment.write({ '.claude/skills/other/SKILL.md': SKILL_TEXT.replace('meals', 'trips') })
    expect(library.state.skills.filter((skill) => library.hasChangedOnDisk(skill))).toMatchObject([
      { directoryName: 'other' },
    ])
  })
})
