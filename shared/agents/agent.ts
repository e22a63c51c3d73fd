import type { AgentId } from '../agent-id.ts'
import type { InvalidPluginEntry, LinkScope, RootKind } from '../skill/skill.ts'

export type { AgentId }

/** A directory that one agent searches for skills. */
export interface AgentRoot {
  readonly path: string
  readonly kind: Exclude<RootKind, 'custom' | 'examples' | 'parked'>
  /** If set, the agent reads this root only while it runs in this project. */
  readonly project?: string
  readonly plugin?: string
  /** True for a plugin that the user copied in manually, so no updater overwrites it. */
  readonly isUserManaged?: boolean
  /** Set if a manifest entry prevents the agent from loading this root. */
  readonly invalidEntry?: InvalidPluginEntry
  readonly linkScope?: LinkScope
}

/** An item of Claude Code's `permissions.deny` that applies to the Skill tool. */
export interface DenyRule {
  /** The rule as written, such as `Skill(deploy *)`. */
  readonly rule: string
  readonly file: string
  /** Undefined if the rule removes the whole tool. Otherwise the skills stay listed, and calls are refused. */
  readonly target?: { readonly matchBy: 'name' | 'prefix' | 'pattern'; readonly value: string }
  /** False for a managed policy, and for a rule that also covers other tools. */
  readonly isEditable: boolean
}

/** What an agent compares a skill's declared requirements with. It holds names only, never secret values. */
export interface HostCapabilities {
  readonly platform: string
  readonly programs?: ReadonlySet<string>
  /** Undefined if the agent's settings could not be read completely. */
  readonly variables?: ReadonlySet<string>
  /** Dotted paths of the truthy settings. Undefined if the agent's settings could not be read completely. */
  readonly truthySettings?: ReadonlySet<string>
}

export type SwitchState = 'on' | 'name-only' | 'manual-only' | 'off'

/** One entry in an agent's settings that enables or disables skills. */
export interface SkillSwitch {
  /** `pattern` is a name with `*` and `?` wildcards; `path` is the real path of a skill directory. */
  readonly matchBy: 'name' | 'pattern' | 'path'
  readonly value: string
  readonly state: SwitchState
  /** The settings file that contains this entry. */
  readonly file: string
}

/** A Claude Code command. Commands appear in the same listing as skills. */
export interface AgentCommand {
  readonly name: string
  readonly description: string
  readonly plugin?: string
}

export interface PluginSwitch {
  /** The key in `enabledPlugins`. */
  readonly key: string
  /** The settings file that determines its state. */
  readonly file: string
  readonly roots: readonly AgentRoot[]
}

/** The agent settings that affect its listing. An undefined value means the agent's default. */
export interface AgentSettings {
  /** The last entry that matches a skill takes precedence. */
  readonly switches: readonly SkillSwitch[]
  /** The settings file that disables all skills. */
  readonly allDisabledBy?: string
  readonly builtInsDisabledBy?: string
  /** For each kind of root, the settings file that disables all of its skills. */
  readonly rootKindDisabledBy?: Readonly<Partial<Record<AgentRoot['kind'], string>>>
  readonly showsDescriptions?: boolean
  readonly descriptionCap?: number
  readonly model?: string
  /** Where `model` comes from: the user's selection in Skill Desk, the agent's settings or its latest transcript. */
  readonly modelSource?: 'selected' | 'settings' | 'records'
  /** The installed version, if the agent's files record it. */
  readonly version?: string
  readonly contextTokens?: number
  readonly budgetFraction?: number
  /** In the agent's budget unit (characters or tokens). */
  readonly budgetLimit?: number
  /** The maximum number of skills in the listing. */
  readonly countLimit?: number
  /** The maximum number of skills that are loaded from one root. */
  readonly rootLimit?: number
  /** If set, only these bundled skills are listed. */
  readonly allowedBuiltIns?: readonly string[]
  readonly arePluginsDisabled?: boolean
  /** The directory of the installed package, which is part of the printed location of its bundled skills. */
  readonly packageDirectory?: string
  /** Set if the agent prints real paths, and abbreviates this directory to `~`. */
  readonly homeDirectory?: string
  /** The settings file that defines the effective budget, if one does. */
  readonly budgetFile?: string
  readonly commands?: readonly AgentCommand[]
  /** Skill names, in descending order of usage. */
  readonly mostUsedNames?: readonly string[]
  /** Paths of plugin roots that appear in `roots`, but are disabled or replaced by another version in this scope. */
  readonly disabledRootPaths?: readonly string[]
  /** Maps the root path of each plugin that a project's settings disable to that settings file. */
  readonly pluginDisabledBy?: Readonly<Record<string, string>>
  /** Installed plugins that `enabledPlugins` sets to false. Their roots are scanned only if another scope enables them. */
  readonly disabledPlugins?: readonly PluginSwitch[]
  readonly enabledPlugins?: readonly PluginSwitch[]
  readonly denyRules?: readonly DenyRule[]
  readonly capabilities?: HostCapabilities
  /** True if the agent ignores this project's skills until the user marks the directory as trusted. */
  readonly untrusted?: boolean
  /** The skills that the vendor supplies with the account, which no upload replaces. */
  readonly vendorSkillNames?: readonly string[]
  /** Settings files that failed to parse and are treated as empty. */
  readonly unreadableFiles?: readonly string[]
}

/** An agent as detected on the host: its skill roots and the settings that determine its listing. */
export interface AgentSetup {
  readonly id: AgentId
  readonly name: string
  readonly installed: boolean
  /** Set for a chat app that counts as installed only because the user says that they use it. */
  readonly isSelectedOnly?: boolean
  /** Undefined if it cannot be learned without running the agent. */
  readonly installedVersion?: string
  /** In precedence order: of two skills with the same name, the one in the earlier root wins. */
  readonly roots: readonly AgentRoot[]
  /** The settings that apply outside any project. */
  readonly settings: AgentSettings
  /** Keyed by project directory, with the user-level settings merged in. */
  readonly projectSettings: Readonly<Record<string, AgentSettings>>
  /** The settings file to which a `SkillSwitch` is written. Undefined if none is known for this agent. */
  readonly switchFile?: string
}

export function getAgentSettings(agent: AgentSetup, project?: string): AgentSettings {
  return (project !== undefined && agent.projectSettings[project]) || agent.settings
}
