import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

export const createSkillMarkdown = (
  name,
  description,
  body = '# Steps\n\n1. Read the request.\n2. Do the work.\n3. Check it.\n',
) => `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n---\n${body}`

/**
 * Writes `tree`: `{ 'a/b.md': text or bytes, 'c': { link: target }, 'd': { folder: true } }`. Symlink targets are
 * relative to `baseDirectory`.
 */
export function writeTree(baseDirectory, tree) {
  for (const [relativePath, content] of Object.entries<any>(tree)) {
    const file = path.join(baseDirectory, relativePath)
    fs.mkdirSync(content.folder ? file : path.dirname(file), { recursive: true })
    if (typeof content === 'string' || content instanceof Uint8Array) fs.writeFileSync(file, content)
    // On Windows a junction needs no privileges, but can only point to a directory.
    else if (content.link)
      fs.symlinkSync(path.resolve(baseDirectory, content.link), file, path.extname(content.link) ? 'file' : 'junction')
  }
}

/**
 * Creates a temporary home directory, a sibling data directory, and environment variables that reference no real agent
 * directory.
 */
export function createTestEnvironment(tree = {}) {
  const parentDirectory = process.env.SKILLDESK_TEST_DIRECTORY ?? os.tmpdir()
  const base = fs.realpathSync.native(fs.mkdtempSync(path.join(parentDirectory, 'skilldesk-')))
  const home = path.join(base, 'home')
  const dataDir = path.join(base, 'data')
  fs.mkdirSync(home)
  writeTree(home, tree)
  const inheritedVariableNames = [
    'PATH',
    'DISPLAY',
    'XAUTHORITY',
    'SystemRoot',
    'NODE_OPTIONS',
    'NODE_COMPILE_CACHE',
  ].filter((name) => process.env[name])
  const env = {
    ...Object.fromEntries(inheritedVariableNames.map((name) => [name, process.env[name]])),
    HOME: home,
    USERPROFILE: home,
    LANG: 'en_US.UTF-8',
    SKILLDESK_DATA_DIR: dataDir,
    // Not HTTP URLs, so that a test without its own mock server makes no network request.
    SKILLDESK_GITHUB_URL: 'unset:github',
    SKILLDESK_DIRECTORY_URL: 'unset:directory',
  }
  return {
    base,
    home,
    env,
    host: { home, env, dataDir, platform: process.platform },
    path: (relativePath) => path.join(home, relativePath),
    read: (relativePath) => fs.readFileSync(path.join(home, relativePath), 'utf8'),
    write: (files) => writeTree(home, files),
    remove: () => fs.rmSync(base, { recursive: true, force: true }),
  }
}
