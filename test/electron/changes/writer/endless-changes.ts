// Spawned and killed by kills.test.ts. Each iteration moves three skills from the state of `round - 1` to that of
// `round`.
import fs from 'node:fs'
import { getHostEnvironment } from '../../../../electron/platform/host-environment.ts'
import { createTestWriter } from '../../../support/writing.ts'
import { getRoundLayout, readCurrentRound, createRoundText } from './rounds.ts'

const host = getHostEnvironment()
const { apply, write } = createTestWriter({ host, base: `${host.home}/..` })
const resolveHomePath = (relativePath) => `${host.home}/${relativePath}`
const isSingleSave = process.argv[2] === 'save'

for (let round = readCurrentRound(host.home) + 1; ; round++) {
  const [previousLayout, nextLayout] = [getRoundLayout(round - 1), getRoundLayout(round)]
  const steps = isSingleSave
    ? [write(resolveHomePath('.claude/skills/single'), 'SKILL.md', createRoundText(round))]
    : [
        write(resolveHomePath('.claude/skills/plain'), 'SKILL.md', createRoundText(round)),
        { kind: 'delete-file', directory: resolveHomePath('.claude/skills/plain'), file: previousLayout.extra },
        write(resolveHomePath('.claude/skills/plain'), nextLayout.extra, createRoundText(round)),
        {
          kind: 'move-folder',
          directory: resolveHomePath(`.claude/skills/${previousLayout.name}`),
          to: resolveHomePath(`.claude/skills/${nextLayout.name}`),
        },
        write(resolveHomePath(`.claude/skills/${nextLayout.name}`), 'SKILL.md', createRoundText(round)),
        write(resolveHomePath('.claude/skills/linked'), 'SKILL.md', createRoundText(round)),
        {
          kind: 'write-settings',
          path: resolveHomePath('.claude/notes.txt'),
          bytes: Buffer.from(createRoundText(round)),
          base: 'any',
        },
      ]
  const outcome = await apply(...steps)
  if (outcome.kind !== 'applied') throw new Error(JSON.stringify(outcome))
  fs.writeSync(1, '.')
}
