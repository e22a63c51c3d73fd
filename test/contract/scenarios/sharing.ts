import fs from 'node:fs'
import { BODY, createSkill, NOTES, TRIPS } from './fixtures.ts'

/** Assembled at run time, so that secret scanners do not flag this file. */
const FAKE_TOKEN = ['ghp', 'x7Kq2mVt9RbLw4ZcYh8NdJs3FgPe6UaT1oXi'].join('_')

/** A skill with one file for each omission reason. */
function writeSkillWithOmissions(environment) {
  environment.write({
    ...createSkill('.claude/skills/notes', NOTES),
    '.claude/skills/notes/.env': `GITHUB_TOKEN=${FAKE_TOKEN}\n`,
    '.claude/skills/notes/setup.md': `Sign in with ${FAKE_TOKEN} first.\n`,
    '.claude/skills/notes/node_modules/left-pad/index.js': '',
    '.claude/skills/notes/outside.md': { link: 'outside.md' },
    'outside.md': 'Outside the skill\n',
  })
}

export async function recordExport({ environment, recordCommand }) {
  writeSkillWithOmissions(environment)
  environment.write(createSkill('.claude/skills/claude-trips', `${TRIPS} <b>`, { fields: 'argument-hint: city\n' }))
  await recordCommand('export notes claude-trips --dry-run')
  await recordCommand('export claude-trips --out exported --format zip')
  // Only 08fef6a adjusts the skills in an archive of several, so these two need no adjustment.
  environment.write(createSkill('.claude/skills/trips'))
  await recordCommand('export notes trips --out both.zip')
}

export async function recordBackup({ environment, recordCommand }) {
  writeSkillWithOmissions(environment)
  environment.write({
    ...createSkill('.claude/skills/unchanged'),
    ...createSkill('.claude/skills/edited'),
    ...createSkill('.claude/skills/removed'),
    ...createSkill('.gemini/skills/gemini-only'),
    ...createSkill('work/.claude/skills/local'),
    ...createSkill('shelf/unshared'),
    '../data/settings.json': JSON.stringify({
      version: 1,
      language: 'en',
      theme: 'system',
      showExamples: false,
      systemNotices: false,
      projects: [],
      folders: [environment.path('shelf')],
      dismissed: [],
    }),
  })
  await recordCommand('backup all.skillbackup --dry-run')
  await recordCommand('backup all.skillbackup --project work')
  for (const directory of ['.claude/skills/removed', '.claude/skills/notes', '.gemini', 'work', 'shelf/unshared']) {
    fs.rmSync(environment.path(directory), { recursive: true })
  }
  environment.write(createSkill('.claude/skills/edited', NOTES))
  await recordCommand('restore-backup all.skillbackup --dry-run')
  await recordCommand('restore-backup all.skillbackup')
}

export async function recordEnablement({ environment, recordCommand }) {
  environment.write({
    ...createSkill('.claude/skills/notes', NOTES),
    ...createSkill('.codex/skills/trips'),
    '.config/opencode/opencode.json': '{}',
  })
  await recordCommand('disable notes --agent claude-code --dry-run')
  await recordCommand('disable notes --agent claude-code')
  await recordCommand('disable when already disabled', 'disable notes --agent claude-code')
  await recordCommand('enable notes --agent claude-code')
  await recordCommand('share trips --agent claude-code --dry-run')
  await recordCommand('share trips --agent claude-code')
}

export async function recordHistory({ environment, runCommand, recordCommand }) {
  environment.write({
    '.claude/skills/trips/SKILL.md': `---\ndescription: ${TRIPS}\n---\n${BODY}`,
    '.claude/skills/trips/old.md': 'Old\n',
  })
  await recordCommand('history without versions', 'history .claude/skills/trips')
  await runCommand('check .claude/skills/trips --fix')
  fs.rmSync(environment.path('.claude/skills/trips/old.md'))
  environment.write({ ...createSkill('.claude/skills/trips', NOTES), '.claude/skills/trips/new.md': 'A new file\n' })
  await recordCommand('restore .claude/skills/trips 1 --dry-run')
  await recordCommand('restore .claude/skills/trips 1 --file SKILL.md')

  // Only the window labels a version, so the label is written in the released format.
  const [key] = fs.readdirSync(environment.path('../data/history/skills'))
  const manifestPath = `../data/history/skills/${key}/1.json`
  const manifest = JSON.parse(environment.read(manifestPath))
  manifest.label = { name: 'Reviewed', note: 'First review' }
  manifest.tree.push(['video.mp4', { type: 'not-kept', size: 1 }])
  environment.write({ [manifestPath]: JSON.stringify(manifest), [manifestPath.replace('1.json', '9.json')]: '{' })
  await recordCommand('history .claude/skills/trips')
}
