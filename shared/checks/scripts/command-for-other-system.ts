import { findSnippets, registerKeywords } from '../keyword-matches.ts'
import type { SourceRange, SkillRule, RuleContext } from '../rule.ts'
import { getSkillFileName } from '../rule-context.ts'
import { createSourceRange } from '../texts.ts'
import { findOtherPlatform, getProgramPlatform, getRequiredPrograms } from './programs.ts'

const KEYWORDS = registerKeywords('osascript', 'pbcopy', 'pbpaste', 'screencapture', 'xdg-open', 'xclip', 'open -a')

const PLATFORM_COMMAND = /(?<=^\s{0,20}|`|\| )(?:osascript|pbcopy|pbpaste|screencapture|xdg-open|xclip|open(?= -a ))\b/
const PLATFORM_CHECK = /\buname\b|OSTYPE|\bplatform\b|os\.name|command -v|\bwhich\b/
const PLATFORM_NAMES = { darwin: 'macOS', linux: 'Linux', win32: 'Windows' }

/** Commands that do the same job on different platforms. */
const EQUIVALENT_COMMANDS = [
  /\b(?:pbcopy|pbpaste|xclip|xsel|wl-copy|wl-paste|clip(?:\.exe|(?=`|\s*$))|[GS]et-Clipboard)/gm,
  /\b(?:xdg-open|wslview|explorer\.exe|Start-Process)\b|(?<=^\s{0,20}|`|\|\| )(?:open|start)(?=[ `]|$)/gm,
  /\b(?:screencapture|scrot|gnome-screenshot|grim|spectacle)\b/g,
  /\b(?:osascript|notify-send|xdotool|powershell)\b/g,
  /\b(?:brew|apt(?:-get)?|dnf|yum|pacman|winget|choco)\b/g,
  /\b(?:launchctl|systemctl)\b/g,
  /\b(?:say|afplay|espeak|aplay|paplay)\b/g,
]
/** Text that restricts a step to one platform: "on macOS", "(Linux)", "macOS:". */
const PLATFORM_CONDITION =
  /\b(?:on|if|under) (?:a |you are on )?(?:mac|linux|windows)|[(（#] ?(?:mac|linux|windows)|\b(?:mac ?os|mac|linux|windows)\**(?:[:：]| ?(?:上|下|用户|系统))/i
const MAX_ALTERNATIVE_DISTANCE = 300

const getSurroundingText = ({ text, from, to }: SourceRange) =>
  text.slice(Math.max(0, from - MAX_ALTERNATIVE_DISTANCE), to + MAX_ALTERNATIVE_DISTANCE)

/** Whether an equivalent of command `name` that is not specific to the same platform occurs near `range`. */
function hasAlternative(name: string, range: SourceRange): boolean {
  const surroundingText = getSurroundingText(range)
  return EQUIVALENT_COMMANDS.filter((pattern) => name.match(pattern)).some((pattern) =>
    surroundingText.match(pattern)?.some((command) => getProgramPlatform(command) !== getProgramPlatform(name)),
  )
}

function findCommandsInInstructions(ruleContext: RuleContext): { name: string; range: SourceRange }[] {
  return findSnippets(ruleContext, KEYWORDS).flatMap(({ source, from, text }) => {
    const match = source.kind === 'instructions' ? PLATFORM_COMMAND.exec(text) : null
    // Instructions that name several platforms are assumed to give a command for each.
    const surroundingText = getSurroundingText(createSourceRange(source, from, text.length))
    const mentionsOtherPlatforms =
      /\b(?:linux|windows)\b/i.test(surroundingText) && /\bmac|\bopen\b/i.test(surroundingText)
    return match && !mentionsOtherPlatforms && !PLATFORM_CONDITION.test(text)
      ? [{ name: match[0], range: createSourceRange(source, from + match.index, match[0].length) }]
      : []
  })
}

export const commandForOtherSystem: SkillRule = {
  id: 'command-for-other-system',
  severity: 'warning',
  impact: 'portability',
  needs: 'file',
  description:
    'A script or the instructions rely on a command of another system, such as `pbcopy`, with no alternative.',
  check(ruleContext) {
    const { context } = ruleContext
    const reports = [...getRequiredPrograms(ruleContext), ...findCommandsInInstructions(ruleContext)].flatMap(
      ({ name, range }) => {
        const platform = findOtherPlatform(name, context)
        const hasFallback =
          platform && range.file !== getSkillFileName(ruleContext.skill) && PLATFORM_CHECK.test(range.text)
        return platform && !hasFallback && !hasAlternative(name, range)
          ? [{ values: { file: range.file, command: name, system: PLATFORM_NAMES[platform] }, range }]
          : []
      },
    )
    return reports[0]
  },
}
