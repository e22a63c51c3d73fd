import type { AgentId } from '../agents/agent.ts'
import type { ChangeStep } from '../changes/change.ts'
import type { Message, MessageId, MessageValues } from '../messages/message.ts'
import type { SkillDocument } from '../skill/document.ts'
import type { Skill } from '../skill/skill.ts'
import type { Span, TextEdit } from '../skill/text-edit.ts'
import type { CheckContext, Impact, LibraryCheckContext, Repair, Severity } from './finding.ts'

type ExtractRuleName<Id> = Id extends `check.${infer Name}.title` ? Name : never

/** A rule's id equals its file name and prefixes its message ids: `check.ID.title`, `.message` and `.advice`. */
export type RuleId = ExtractRuleName<MessageId>

/** One way to fix a finding. */
export interface Fix {
  readonly label: Message
  /** Applied to the text of the skill's main file, which is then saved as UTF-8. */
  readonly edits?: readonly TextEdit[]
  /** The full text of the main file, when its bytes must be decoded with another encoding. */
  readonly decodedText?: string
  readonly steps?: readonly ChangeStep[]
}

export interface SourceRange extends Span {
  readonly file: string
  /** The full text of `file`. */
  readonly text: string
}

/** A rule's raw result, which the engine converts to a `Finding`. */
export interface Report {
  /** Placeholder values for the rule's title, message and advice. The engine adds `agents`. */
  readonly values?: MessageValues
  readonly message?: MessageId
  readonly advice?: MessageId
  /** Overrides the rule's severity with a lower one. */
  readonly severity?: Severity
  /** Overrides the rule's `impact`. */
  readonly impact?: Impact
  readonly cause?: string
  readonly blocksInstall?: boolean
  readonly agents?: readonly AgentId[]
  /** A plain `Span` refers to the skill's main file. */
  readonly range?: Span | SourceRange
  /** Distinguishes the findings of one rule on one skill. When it changes, a dismissed finding reappears. */
  readonly about?: string
  readonly missingPrograms?: readonly string[]
  /** A fix that needs no user input. */
  readonly automaticFix?: Fix
  readonly choices?: readonly Fix[]
  readonly repair?: Repair
}

export interface LibraryReport extends Report {
  /** Empty for a library-wide problem. `range` and text edits refer to the first skill. */
  readonly skills: readonly Skill[]
}

/** The input of a skill rule. */
export interface RuleContext {
  readonly skill: Skill
  readonly doc: SkillDocument
  readonly context: CheckContext
  /** The agents that the skill is checked against. */
  readonly agents: readonly AgentId[]
}

/** `severity` is the highest that the rule reports. A warning rule must declare the `impact` that earns it a card. */
type RuleMetadata = {
  readonly id: RuleId
  /** Describes when the rule reports, for docs/checks.md. */
  readonly description: string
} & (
  | { readonly severity: 'warning'; readonly impact: Impact }
  | { readonly severity: 'error' | 'tip'; readonly impact?: Impact }
)

export type SkillRule = RuleMetadata & {
  /** The part that must be readable for the rule to run, so that one cause yields one finding. */
  readonly needs: 'folder' | 'file' | 'text' | 'fields'
  check(ruleContext: RuleContext): Report | readonly Report[] | undefined
}

export type LibraryRule = RuleMetadata & {
  readonly needs: 'library'
  check(library: LibraryCheckContext): readonly LibraryReport[]
}

export type Rule = SkillRule | LibraryRule
