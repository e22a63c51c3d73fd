import {
  VALID_CASE,
  createDescriptionCase,
  createSkillCase,
  createBodyCase,
  createScriptCase,
  formatCaseSkill,
  type RuleCases,
} from './case.ts'

const shell = (code, said = 'Run `bash scripts/a.sh`.') => createScriptCase('a.sh', `#!/bin/sh\n${code}\n`, said)
const python = (code, said?) => createScriptCase('a.py', `${code}\n`, said)
const node = (more) => createBodyCase('Run `node a.js`.', { 'a.js': "const pad = require('left-pad')\n", ...more })
const MANIFEST = { 'package.json': '{"dependencies":{"left-pad":"1"}}' }

/** The tests' computer runs Linux, and has only these programs. `later.py` and a changelog were changed a day after the rest. */
export const PROGRAMS = ['python3', 'node', 'jq', 'cat', 'grep']

export const contents: Record<string, RuleCases> = {
  'body-empty': { warning: [createSkillCase(formatCaseSkill({ body: '\n' }))], valid: [VALID_CASE] },
  'body-unfilled': {
    warning: [
      createBodyCase('## Steps\r\n\r\n1. Read.\r\n2. Describe the main work here, one action to a step.\r\n'),
      createBodyCase('## 步骤\n\n2. 在这里写下主要工作，每一步只做一件事。\n'),
      createBodyCase('# Insert instructions below\n'),
    ],
    valid: [
      createBodyCase('# Insert instructions below\n\nStir the soup.\n'),
      createBodyCase('Start from this:\n\n```\n2. Describe the main work here, one action to a step.\n```\n'),
    ],
  },
  'body-too-long': {
    tip: [createBodyCase('Stir.\n'.repeat(500)), createBodyCase('Stir. '.repeat(4000))],
    valid: [createBodyCase('Stir.\n'.repeat(400))],
  },
  'too-few-steps': { tip: [createSkillCase(formatCaseSkill({ body: 'Plan the meals.' }))], valid: [VALID_CASE] },
  'too-many-jobs': {
    tip: [
      createDescriptionCase(
        'Writes emails, plans trips, debugs code, translates letters and makes slides. Use when asked.',
      ),
    ],
    valid: [createDescriptionCase('Reads, edits, merges, splits, signs and prints PDF files. Use when asked.')],
  },
  'link-to-missing-file': {
    warning: [
      'See [the guide](guide.md#top).',
      'Read `references/diets.md`.',
      '运行 scripts/plan.py。',
      'See FORMS.md for more.',
      'Follow the checklist in references/checklist.md.',
      'To create the menu, run `python scripts/plan.py`.',
      'Run `{baseDir}/scripts/plan.py`.',
      'See [it][a].\n\n[a]: docs/guide.md',
    ].map((line) => createBodyCase(line)),
    tip: [createBodyCase('## Related\n\n- [Shopping](shopping.md)')],
    valid: [
      createBodyCase('See [the guide](./the%20guide.md) and [the site](https://a.test/b.md).', { 'the guide.md': '' }),
      createBodyCase('```md\n[a](guide.md)\n```\nWrite `[a](guide.md)`, or [a]({topic}.md).'),
      createBodyCase('For example, read `references/diets.md`. Save it as `assets/menu.pdf`.'),
    ],
  },
  'link-outside-skill': {
    warning: [createBodyCase('You must first read [the rules](../../RULES.md).')],
    tip: [createBodyCase('See also [the rules](../../RULES.md).')],
    valid: [{ ...createBodyCase('You must first read [the rules](../../RULES.md).'), 'RULES.md': '' }],
  },
  'file-unmentioned': {
    tip: [createSkillCase(formatCaseSkill(), { 'references/diets.md': '' })],
    valid: [
      createSkillCase(formatCaseSkill(), { 'README.md': '', 'LICENSE.txt': '' }),
      createBodyCase('Look in `references/` for more.', { 'references/diets.md': '' }),
      createBodyCase('Run plan.py.', { 'plan.py': 'import prices', 'prices.py': '' }),
    ],
  },
  'reference-too-large': {
    tip: [createBodyCase('See big.md.', { 'big.md': 'word '.repeat(21_000) })],
    valid: [createBodyCase('See big.md.', { 'big.md': 'word '.repeat(10_000) })],
  },
  'scripts-changed-alone': {
    tip: [createScriptCase('later.py', 'print(1)')],
    valid: [python('print(1)'), { ...createScriptCase('later.py', 'print(1)'), 'skills/meals/CHANGELOG.md': '' }],
  },

  'script-waits-for-input': {
    warning: [
      python('name = input("Name? ")'),
      shell('read -p "Name? " name'),
      shell('echo Name?; read name'),
      shell('read -p "Go <y/n>? " -n 1 -r # ask'),
      shell('echo Name && read first last'),
      python('key = getpass()'),
      createScriptCase('a.js', 'io.question("Name? ", go)'),
    ],
    tip: [python('if sys.stdin.isatty():\n    input("Sure? ")')],
    valid: [
      python('"""\nNever calls input(), ever.\n"""\n# input("a")\nprint("input(b)")\nread_input(path)'),
      shell('usage="\n-f force; read all data even so\n"'),
      shell('while read -r line; do echo "$line"; done < list\nread -r a <<< "$b"'),
    ],
  },
  'fixed-home-path': {
    warning: [
      python('open("/Users/mei/menu.csv")'),
      python('open("C:\\\\Users\\\\mei\\\\a")'),
      createBodyCase('Open /home/mei/menu.csv.'),
      python('open("/home/user/menu.csv")'),
    ],
    valid: [
      python('# /Users/mei/a\nget("https://a.test/home/news/")'),
      createBodyCase('Open /Users/yourname/menu.csv.'),
    ],
  },
  'script-needs-working-folder': {
    warning: ['open("assets/prices.csv")', 'PRICES = "assets/prices.csv"'].map((code) => ({
      ...python(code),
      'skills/meals/assets/prices.csv': '',
    })),
    valid: [
      python('open("menu.csv")'),
      { ...python('os.chdir(HERE)\nopen("assets/prices.csv")'), 'skills/meals/assets/prices.csv': '' },
    ],
  },
  'script-not-executable': {
    warning: [
      createScriptCase('a.sh', 'echo hi\n', 'Run `./scripts/a.sh`.'),
      shell('echo hi', 'Run `./scripts/a.sh`.'),
      shell('echo hi', '```\nscripts/a.sh monday\n```'),
      shell('echo hi', 'Run `scripts/a.sh`.'),
      python('#!/usr/bin/env python3', 'Start with `{baseDir}/scripts/a.py --week 3`.'),
    ],
    valid: [
      shell('echo hi'),
      shell('echo hi', 'Run `bash ./scripts/a.sh`.'),
      python('#!/usr/bin/env python3', 'Write the list and run `scripts/a.py` so that the user can review it.'),
      ...[
        'See [the script](./scripts/a.sh).',
        'The logic is in `./scripts/a.sh`.',
        'scripts/a.sh prints the menu.',
        '| `{baseDir}/scripts/a.sh` | Prints the menu |',
        '```\nscripts/a.sh - prints the menu\n```',
        'Run `scripts/a.sh`:\n\n```\nbash scripts/a.sh\n```',
      ].map((instruction) => shell('echo hi', instruction)),
      shell('echo hi', '`${RUNNER} {baseDir}/scripts/a.sh`'),
    ],
  },
  'file-lfs-pointer': {
    warning: ['template.docx', 'a.py'].map((file) =>
      createScriptCase(file, `version https://git-lfs.github.com/spec/v1\noid sha256:${'a1'.repeat(32)}\nsize 48213\n`),
    ),
    valid: [createScriptCase('a.txt', 'A pointer starts with:\nversion https://git-lfs.github.com/spec/v1\n')],
  },
  'script-windows-line-ends': {
    warning: [createScriptCase('a.sh', '#!/bin/sh\r\necho hi\r\n')],
    tip: [createScriptCase('a.py', '#!/usr/bin/env python3\r\nprint(1)\r\n')],
    valid: [shell('echo hi'), createScriptCase('a.py', 'print(1)\r\n')],
  },
  'package-undeclared': {
    warning: [
      python('def load():\n    import openpyxl'),
      python('import os, requests', 'Run scripts/a.py on requests for menus.'),
      node({}),
      python('import docx', 'Serve in a bun and save menu.docx as docx.'),
      python('import pandas', 'Run `bun a.ts`.'),
    ],
    valid: [
      python('import json\nfrom a import b\ntry:\n    import rich\nexcept ImportError:\n    pass'),
      python('from PIL import Image', 'First `pip install Pillow`, then run scripts/a.py.'),
      python('import pandas', '## Requirements\n\n- Python 3\n- pandas'),
      node(MANIFEST),
      python('import pypdf', '```python\nfrom pypdf import PdfReader\n```'),
      python('import playwright', 'Write Playwright scripts.'),
      python('from PIL import Image', 'Images are drawn with Pillow.'),
      python('import requests', 'It fetches with `requests`.'),
      python('import docx', 'Built on python-docx.'),
      createScriptCase('a.ts', "import pad from 'left-pad'", 'Run `npx -y bun scripts/a.ts`.'),
      createScriptCase('a.ts', "#!/usr/bin/env bun\nimport pad from 'left-pad'", 'See scripts/a.ts.'),
    ],
  },
  'package-missing': {
    warning: [node(MANIFEST)],
    valid: [
      node({ ...MANIFEST, 'node_modules/left-pad/index.js': '' }),
      createBodyCase('`${RUNNER}` is `bun`. Run `${RUNNER} a.js`.', { 'a.js': "require('left-pad')", ...MANIFEST }),
    ],
  },
  'program-missing': {
    warning: [
      shell('cat a | pandoc -o b'),
      python('subprocess.run(["ffmpeg", "-i", a])'),
      createScriptCase('a.rb', 'puts 1'),
      createBodyCase('Run `pandoc menu.md`.'),
    ],
    valid: [
      createBodyCase('Install pandoc. Run `pandoc menu.md`.'),
      python('subprocess.run(["wslpath", a])\nsubprocess.run(["taskkill", a])'),
      python('subprocess.run(["which", "ffmpeg"])\nsubprocess.run(["ffmpeg", a])'),
      shell('patterns=()\npatterns+=("$@")'),
      shell('command -v pandoc || exit 1\npandoc a'),
      shell(
        'greet() {\n  echo "a; pandoc"\n}\ngreet\ncat <<EOF\npandoc a\nEOF\ncase $1 in\n  start|stop) cat a \\\n   b;;\nesac',
      ),
    ],
  },
  'program-undeclared': { tip: [shell('jq . a')], valid: [shell('jq . a', 'Needs jq. Run scripts/a.sh.')] },
  'command-for-other-system': {
    warning: [
      shell('cat a | pbcopy'),
      createBodyCase('```\ncat menu.txt | pbcopy\n```'),
      shell('pbpaste | pbcopy'),
      createBodyCase('Run `osascript a.scpt`, then open the menu.'),
    ],
    valid: [
      shell('if [ "$(uname)" = Darwin ]; then pbcopy; fi'),
      shell('pbcopy < a || xclip < a'),
      createBodyCase('Copy it with `pbcopy`, `xclip`, `wl-copy` or `clip`.'),
      createBodyCase('Try in order:\n- `wl-copy`\n- `xsel`\n- `pbcopy`\n- `clip.exe`'),
      createBodyCase('Check the result; on macOS verify with `pbpaste`.'),
      createBodyCase('macOS 上用 `pbcopy`。'),
      createBodyCase('On a Mac use `pbcopy`, and on Linux `xclip`.'),
    ],
  },
}
