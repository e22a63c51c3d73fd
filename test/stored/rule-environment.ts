import { gunzipSync } from 'node:zlib'

const STUB_PROGRAM_NAMES = ['python3', 'node', 'jq', 'cat', 'grep']

/** Writes `tree` and settings with `dismissedKeys`, and pins the platform and PATH, on which some rules depend. */
export function setUpRuleEnvironment(environment, tree, dismissedKeys: string[] = []) {
  const settings = {
    version: 1,
    language: 'en',
    theme: 'system',
    showExamples: false,
    systemNotices: false,
    projects: [],
    folders: [environment.path('skills')],
    dismissed: dismissedKeys,
  }
  const decodeFile = ([file, content]) => [
    file,
    content.gzip ? gunzipSync(Buffer.from(content.gzip, 'base64')) : content,
  ]
  environment.write({
    ...Object.fromEntries(Object.entries(tree).map(decodeFile)),
    ...Object.fromEntries(STUB_PROGRAM_NAMES.map((name) => [`bin/${name}`, ''])),
    '../data/settings.json': JSON.stringify(settings),
  })
  environment.host.platform = 'linux'
  environment.env.PATH = environment.path('bin')
}
