import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { openZip } from '../../../../electron/features/install/zip.ts'
import { createSkillMarkdown } from '../../../support/environment.ts'
import { snapshotDirectory } from '../../../support/writing.ts'
import { createSharingFixture, createSkillsTree } from '../../../support/enablement.ts'

const API_KEY = ['sk', 'ant', 'Zq81mWv0TnB7xK2pLr94HsDc5YfJ'].join('-')
const PRIVATE_KEY_PEM = `-----BEGIN RSA PRIVATE KEY-----\n${'MIIEow9'.repeat(12)}\n-----END RSA PRIVATE KEY-----\n`

async function readZipEntries(file) {
  const entries = await openZip(fs.readFileSync(file), { name: file })
  return Object.fromEntries(
    await Promise.all(entries.map(async (entry) => [entry.path, Buffer.from(await entry.read()).toString('latin1')])),
  )
}

describe('export', () => {
  test('excludes keys, .git and external symlinks, and modifies the exported copy but not the original', async () => {
    const createSkillFiles = (files) =>
      Object.fromEntries(
        Object.entries(files).map(([file, content]) => [`.claude/skills/Claude Notes/${file}`, content]),
      )
    const { environment, invokeRequest, getSkillId, picked } = createSharingFixture({
      'private.txt': 'mine',
      ...createSkillFiles({
        'SKILL.md':
          '\uFEFF---\r\nname: Claude Notes\r\ndescription: Use for: <b>notes</b>\r\nmodel: opus\r\n---\r\nSteps.\r\n',
        '.env': 'PASSWORD=sunflower',
        '.env.example': 'A=',
        '.git/config': 'x',
        '.DS_Store': 'x',
        'deploy.pem': PRIVATE_KEY_PEM,
        'slides.key': new Uint8Array([80, 75, 0, 0]),
        'scripts/run.py': `key = "${API_KEY}"\n`,
        'notes.txt': Buffer.from(`\uFEFFkey ${API_KEY}`, 'utf16le'),
        'old.txt': Buffer.from(`caf\xE9 ${API_KEY}`, 'latin1'),
        'example/SKILL.md': 'inner',
        outside: { link: 'private.txt' },
        settings: { link: '.claude/skills/Claude Notes/.env' },
      }),
    })
    const snapshotBefore = snapshotDirectory(environment.home)
    const {
      id,
      skills: [summary],
    } = await invokeRequest('previewExport', { recipient: 'claude', skillIds: [getSkillId('Claude Notes')] })
    picked.path = path.join(environment.base, 'notes.skill')
    await invokeRequest('saveExport', { id, format: 'skill' })
    const files = await readZipEntries(picked.path)
    const expectedFiles = [
      '.env.example',
      'SKILL.md',
      'example/SKILL.md.txt',
      'notes.txt',
      'old.txt',
      'scripts/run.py',
      'slides.key',
    ]
    expect([Object.keys(files).sort(), summary.files.toSorted()]).toEqual([
      expectedFiles.map((file) => `notes/${file}`),
      expectedFiles,
    ])
    expect(Object.values(files).join().replaceAll('\0', '')).not.toContain(API_KEY.slice(8))
    expect(files['notes/old.txt']).toMatch(/^caf\xE9 sk-a\*+$/)
    expect(Buffer.from(files['notes/SKILL.md'], 'latin1').toString()).toBe(
      '---\nname: "notes"\ndescription: "Use for: ‹b›notes‹/b›"\nmetadata:\n  model: "opus"\n---\nSteps.\n',
    )
    expect(summary.omissions.map(({ file }) => file)).toEqual(
      expect.arrayContaining(['.env', '.git', 'deploy.pem', 'outside', 'settings']),
    )
    expect(snapshotDirectory(environment.home)).toEqual(snapshotBefore)
  })

  test('writes one file per skill without overwriting existing files, and reports an invalid skill', async () => {
    const { environment, invokeRequest, getSkillId, picked } = createSharingFixture({
      ...createSkillsTree('.claude/skills/a', '.claude/skills/b'),
      '.claude/skills/c/SKILL.md': '---\nname: c\n---\n',
      'out/a.zip': 'mine',
    })
    const { id, skills: summaries } = await invokeRequest('previewExport', {
      recipient: 'claude',
      skillIds: ['a', 'b', 'c'].map(getSkillId),
    })
    picked.path = environment.path('out')
    await invokeRequest('saveExport', { id, format: 'zip' })
    expect([fs.readdirSync(picked.path), environment.read('out/a.zip')]).toEqual([
      ['a (2).zip', 'a.zip', 'b.zip'],
      'mine',
    ])
    expect(await readZipEntries(environment.path('out/b.zip'))).toEqual({
      'b/SKILL.md': environment.read('.claude/skills/b/SKILL.md'),
    })
    expect(summaries[2].blockingError.id).toBe('export.noDescription')
  })
})

test('the report contains findings and overlaps, and no markup, key or home directory path from a skill', async () => {
  const description =
    'Summarizes meeting transcripts into notes and action items. Use when the user asks for meeting notes.'
  const { environment, services, invokeRequest, picked } = createSharingFixture({})
  environment.write({
    '.claude/skills/a/SKILL.md': createSkillMarkdown('a', `${description} <script>alert(1)</script> ${API_KEY}`),
    '.claude/skills/b/SKILL.md': createSkillMarkdown(
      '"><img src=x>',
      `${description} ${environment.home}/x C:\\Users\\maria\\x`,
      `Run /home/maria/run.sh with ${API_KEY}`,
    ),
    '.claude/skills/minutes/SKILL.md': createSkillMarkdown('minutes', description),
    '.claude/skills/recap/SKILL.md': createSkillMarkdown('recap', description),
    '.agents/skills/a/SKILL.md': createSkillMarkdown('a', description),
  })
  services.getLibrary().refresh([])
  picked.path = path.join(environment.base, 'report.html')
  await invokeRequest('saveReport')
  const html = fs.readFileSync(picked.path, 'utf8')
  for (const forbiddenText of ['<script', '<img', API_KEY.slice(8), environment.home, 'maria'])
    expect(html).not.toContain(forbiddenText)
  expect(html).toContain('&#60;script&#62;alert(1)')
  expect(html).toMatch(/Needing attention: [1-9]\d*\. Overlaps: [1-9]/)
})
