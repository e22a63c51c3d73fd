import type { AgentId } from './agent.ts'

/**
 * An agent's skill directories. Paths start with `~`, `$VARIABLE` (see `VARIABLE_DEFAULTS`) or `/` (system-wide), or
 * are relative to the project. Lists are comma-separated; of two skills with the same name, the one in the earlier
 * directory wins.
 */
export interface AgentDirectories {
  /** The agent is considered installed if any of these paths exists. */
  readonly markerPaths: string
  readonly user: string
  readonly project: string
  readonly managed?: string
  /** Directories that only earlier versions or installers use. Their skills are shown, but the agent loads none. */
  readonly unread?: string
  /** True if the user directories take precedence over the project directories. */
  readonly userTakesPrecedence?: boolean
  /**
   * Project directories are also read in each ancestor up to the repository root. Outside a repository, `always`
   * continues to the top. With `repository-root`, only that root is read.
   */
  readonly parents?: 'in-repository' | 'always' | 'repository-root'
}

export const VARIABLE_DEFAULTS: Readonly<Record<string, string>> = {
  AUTOHAND_HOME: '~/.autohand',
  CLAUDE_CONFIG_DIR: '~/.claude',
  CLINE_DIR: '~/.cline',
  CODEX_HOME: '~/.codex',
  COPILOT_HOME: '~/.copilot',
  GEMINI_CLI_HOME: '~',
  GOOSE_CONFIG: '$XDG_CONFIG_HOME/goose',
  GROK_HOME: '~/.grok',
  HERMES_HOME: '~/.hermes',
  KIMI_CODE_HOME: '~/.kimi-code',
  OPENCLAW_STATE_DIR: '~/.openclaw',
  PI_CODING_AGENT_DIR: '~/.pi/agent',
  QWEN_HOME: '~/.qwen',
  SARVAM_HOME: '~/.sarvam',
  VIBE_HOME: '~/.vibe',
  XDG_CONFIG_HOME: '~/.config',
}

export const SHARED_USER_DIRECTORY = '~/.agents/skills'
const USER_ROOT = SHARED_USER_DIRECTORY
const PROJECT_ROOT = '.agents/skills'

/**
 * For an agent that reads only `<directory>/skills`, with the same `directory` name in the home directory and in a
 * project.
 */
const defineDotDirectory = (directory: string, overrides?: Partial<AgentDirectories>): AgentDirectories => ({
  markerPaths: `~/${directory}`,
  user: `~/${directory}/skills`,
  project: `${directory}/skills`,
  ...overrides,
})
const defineDirectories = (
  home: string,
  projectDirectory: string,
  overrides?: Partial<AgentDirectories>,
): AgentDirectories => ({
  markerPaths: home,
  user: `${home}/skills`,
  project: `${projectDirectory}/skills`,
  ...overrides,
})
/** For an agent that reads the shared directories, after its `agentDirectory` if it has one. */
const defineSharedDirectories = (markerPaths: string, agentDirectory?: string): AgentDirectories => ({
  markerPaths,
  user: agentDirectory ? `${agentDirectory}/skills,${USER_ROOT}` : USER_ROOT,
  project: PROJECT_ROOT,
})
const defineAgentAndSharedDirectories = (
  home: string,
  projectDirectory: string,
  overrides?: Partial<AgentDirectories>,
): AgentDirectories => ({
  ...defineSharedDirectories(home, home),
  project: `${projectDirectory}/skills,${PROJECT_ROOT}`,
  ...overrides,
})

/** For an agent that takes skills only by upload. The directory holds the editable originals. */
const defineChatAppDirectory = (name: string): AgentDirectories => ({
  markerPaths: `~/My Skills/${name}`,
  user: `~/My Skills/${name}`,
  project: '',
})

/** The agents that the `skills` installer supports, with the directories that each reads, plus the chat apps. */
// prettier-ignore
export const AGENT_TABLE: Readonly<Record<AgentId, readonly [name: string, folders: AgentDirectories]>> = {
  'claude-code': ['Claude Code', defineDirectories('$CLAUDE_CONFIG_DIR', '.claude', {
    managed: '$CLAUDE_MANAGED/.claude/skills', userTakesPrecedence: true, parents: 'always' })],
  codex: ['Codex', {
    markerPaths: '$CODEX_HOME,/etc/codex', user: `${USER_ROOT},$CODEX_HOME/skills`, project: `${PROJECT_ROOT},.codex/skills`,
    managed: '/etc/codex/skills', parents: 'in-repository' }],
  'gemini-cli': ['Gemini CLI', {
    markerPaths: '$GEMINI_CLI_HOME/.gemini', user: '$GEMINI_CLI_HOME/.agents/skills,$GEMINI_CLI_HOME/.gemini/skills',
    project: `${PROJECT_ROOT},.gemini/skills` }],
  opencode: ['OpenCode', {
    markerPaths: '$XDG_CONFIG_HOME/opencode,~/.opencode,$OPENCODE_CONFIG_DIR',
    user: '$XDG_CONFIG_HOME/opencode/skills,$XDG_CONFIG_HOME/opencode/skill,~/.opencode/skills,~/.opencode/skill,' +
      `$OPENCODE_CONFIG_DIR/skills,$OPENCODE_CONFIG_DIR/skill,${USER_ROOT},~/.claude/skills`,
    project: `.opencode/skills,.opencode/skill,${PROJECT_ROOT},.claude/skills`, parents: 'always' }],
  'copilot-cli': ['Copilot CLI', defineAgentAndSharedDirectories('$COPILOT_HOME', '.github', {
    project: `.github/skills,${PROJECT_ROOT},.claude/skills`, parents: 'always' })],
  'claude-desktop': ['Claude Desktop', defineChatAppDirectory('Claude')],
  chatgpt: ['ChatGPT', defineChatAppDirectory('ChatGPT')],
  adal: ['AdaL', defineDotDirectory('.adal')],
  'aider-desk': ['AiderDesk', defineDotDirectory('.aider-desk')],
  amp: ['Amp', {
    markerPaths: '$XDG_CONFIG_HOME/amp', user: `~/.config/agents/skills,${USER_ROOT},~/.config/amp/skills,~/.claude/skills`,
    project: `${PROJECT_ROOT},.claude/skills`, userTakesPrecedence: true, parents: 'in-repository' }],
  antigravity: ['Antigravity', {
    markerPaths: '~/.gemini/antigravity', user: '~/.gemini/config/skills,~/.gemini/antigravity/skills',
    project: `${PROJECT_ROOT},.agent/skills` }],
  'antigravity-cli': ['Antigravity CLI', {
    markerPaths: '~/.gemini/antigravity-cli', user: '~/.gemini/antigravity-cli/skills,~/.gemini/skills,~/.gemini/config/skills',
    project: `${PROJECT_ROOT},.agent/skills` }],
  astrbot: ['AstrBot', defineDirectories('~/.astrbot/data', 'data', { markerPaths: '~/.astrbot,data/skills' })],
  augment: ['Augment', defineDotDirectory('.augment')],
  'autohand-code': ['Autohand Code CLI', defineDirectories('$AUTOHAND_HOME', '.autohand')],
  bob: ['IBM Bob', defineDotDirectory('.bob')],
  cline: ['Cline', defineAgentAndSharedDirectories('$CLINE_DIR', '.cline', {
    project: `.clinerules/skills,.cline/skills,.claude/skills,${PROJECT_ROOT}`, userTakesPrecedence: true })],
  'codearts-agent': ['CodeArts Agent', defineDotDirectory('.codeartsdoer')],
  codebuddy: ['CodeBuddy', defineDotDirectory('.codebuddy', { markerPaths: '~/.codebuddy,.codebuddy' })],
  codemaker: ['Codemaker', defineDotDirectory('.codemaker')],
  codestudio: ['Code Studio', defineDotDirectory('.codestudio')],
  'command-code': ['Command Code', defineDotDirectory('.commandcode')],
  continue: ['Continue', defineDotDirectory('.continue', { markerPaths: '~/.continue,.continue' })],
  cortex: ['Cortex Code', defineDirectories('~/.snowflake/cortex', '.cortex')],
  crush: ['Crush', defineDirectories('~/.config/crush', '.crush')],
  cursor: ['Cursor', {
    markerPaths: '~/.cursor', user: `~/.cursor/skills,${USER_ROOT},~/.claude/skills,~/.codex/skills`,
    project: `.cursor/skills,${PROJECT_ROOT},.claude/skills,.codex/skills` }],
  deepagents: ['Deep Agents', defineSharedDirectories('~/.deepagents', '~/.deepagents/agent')],
  devin: ['Devin for Terminal', defineDirectories('$XDG_CONFIG_HOME/devin', '.devin')],
  dexto: ['Dexto', defineSharedDirectories('~/.dexto')],
  droid: ['Droid', defineSharedDirectories('~/.factory', '~/.factory')],
  eve: ['Eve', { markerPaths: 'node_modules/eve', user: '', project: 'agent/skills' }],
  firebender: ['Firebender', defineSharedDirectories('~/.firebender', '~/.firebender')],
  forgecode: ['ForgeCode', defineDotDirectory('.forge')],
  fx: ['fx', defineSharedDirectories('~/.fx')],
  goose: ['Goose', {
    markerPaths: '$GOOSE_CONFIG,$GOOSE_PATH_ROOT',
    user: `${USER_ROOT},$GOOSE_PATH_ROOT/config/skills,$GOOSE_CONFIG/skills,~/.claude/skills,~/.config/agents/skills`,
    unread: '$XDG_CONFIG_HOME/goose/skills',
    project: `${PROJECT_ROOT},.goose/skills,.claude/skills` }],
  grok: ['Grok Build', defineDirectories('$GROK_HOME', '.grok')],
  'hermes-agent': ['Hermes Agent', {
    markerPaths: '$HERMES_HOME', user: '$HERMES_HOME/skills', project: '', unread: '~/.hermes/skills,.hermes/skills' }],
  'iflow-cli': ['iFlow CLI', defineDotDirectory('.iflow')],
  'inference-sh': ['inference.sh', defineDotDirectory('.inferencesh')],
  jazz: ['Jazz', defineDotDirectory('.jazz', { markerPaths: '~/.jazz,.jazz' })],
  junie: ['Junie', defineDotDirectory('.junie')],
  kilo: ['Kilo Code', defineSharedDirectories('~/.kilo,~/.kilocode', '~/.kilo')],
  kimchi: ['Kimchi', defineDirectories('~/.config/kimchi/harness', '.kimchi', { markerPaths: '~/.config/kimchi' })],
  'kimi-code-cli': ['Kimi Code CLI', defineAgentAndSharedDirectories('$KIMI_CODE_HOME', '.kimi-code', {
    markerPaths: '$KIMI_CODE_HOME,~/.kimi', unread: '~/.kimi/skills', parents: 'repository-root' })],
  'kiro-cli': ['Kiro CLI', defineDotDirectory('.kiro')],
  kode: ['Kode', defineDotDirectory('.kode')],
  lingma: ['Lingma', defineDotDirectory('.lingma')],
  loaf: ['Loaf', defineSharedDirectories('~/.loaf')],
  mcpjam: ['MCPJam', defineDotDirectory('.mcpjam')],
  'minimax-code': ['MiniMax Code', defineDotDirectory('.minimax', { markerPaths: '~/.minimax,/Applications/MiniMax Code.app' })],
  'mistral-vibe': ['Mistral Vibe', defineDirectories('$VIBE_HOME', '.vibe')],
  moxby: ['Moxby', defineDotDirectory('.moxby')],
  mux: ['Mux', defineDotDirectory('.mux')],
  neovate: ['Neovate', defineDotDirectory('.neovate')],
  ona: ['Ona', defineDotDirectory('.ona')],
  openclaw: ['OpenClaw', {
    markerPaths: '$OPENCLAW_STATE_DIR,~/.clawdbot,~/.moltbot',
    user: `$OPENCLAW_STATE_DIR/workspace/skills,${USER_ROOT},$OPENCLAW_STATE_DIR/skills`,
    project: `skills,${PROJECT_ROOT}`, unread: '~/.clawdbot/skills,~/.moltbot/skills', userTakesPrecedence: true }],
  openhands: ['OpenHands', defineDotDirectory('.openhands')],
  pi: ['Pi', defineAgentAndSharedDirectories('$PI_CODING_AGENT_DIR', '.pi', { parents: 'in-repository' })],
  pochi: ['Pochi', defineDotDirectory('.pochi')],
  'posit-assistant': ['Posit Assistant', defineDotDirectory('.posit/assistant', { markerPaths: '~/.posit/assistant,~/.positai' })],
  promptscript: ['PromptScript', { markerPaths: '.promptscript,promptscript.yaml', user: '', project: PROJECT_ROOT }],
  qoder: ['Qoder', defineDotDirectory('.qoder')],
  'qoder-cn': ['Qoder CN', defineDirectories('~/.qoder-cn', '.qoder')],
  'qwen-code': ['Qwen Code', defineAgentAndSharedDirectories('$QWEN_HOME', '.qwen')],
  reasonix: ['Reasonix', defineDotDirectory('.reasonix')],
  replit: ['Replit', defineSharedDirectories('.replit', '~/.config/agents')],
  roo: ['Roo Code', defineAgentAndSharedDirectories('~/.roo', '.roo')],
  rovodev: ['Rovo Dev', defineDotDirectory('.rovodev')],
  'sarvam-code': ['Sarvam Code', defineSharedDirectories('$SARVAM_HOME')],
  'tabnine-cli': ['Tabnine CLI', defineDotDirectory('.tabnine/agent', { markerPaths: '~/.tabnine' })],
  terramind: ['Terramind', defineDotDirectory('.terramind')],
  tinycloud: ['Tinycloud', defineDotDirectory('.tinycloud')],
  trae: ['Trae', defineDotDirectory('.trae')],
  'trae-cn': ['Trae CN', defineDirectories('~/.trae-cn', '.trae')],
  universal: ['Universal', defineSharedDirectories('', '~/.config/agents')],
  warp: ['Warp', defineSharedDirectories('~/.warp')],
  windsurf: ['Windsurf', {
    markerPaths: '~/.codeium/windsurf', user: `~/.codeium/windsurf/skills,~/.config/devin/skills,${USER_ROOT}`,
    project: `.devin/skills,.windsurf/skills,${PROJECT_ROOT}`, managed: '$WINDSURF_MANAGED/skills' }],
  zcode: ['ZCode', defineDotDirectory('.zcode', { markerPaths: '~/.zcode,/Applications/ZCode.app' })],
  zed: ['Zed', defineSharedDirectories('$XDG_CONFIG_HOME/zed,$APPDATA/Zed,$FLATPAK_XDG_CONFIG_HOME/zed')],
  zencoder: ['Zencoder', defineDotDirectory('.zencoder')],
  zenflow: ['Zenflow', defineDotDirectory('.zencoder')],
}
