import path from 'node:path'
import * as z from 'zod'
import type { ModelStatus } from '../../shared/ipc/trigger-tests.ts'
import { UserFacingError } from '../../shared/messages/message.ts'
import {
  normalizeProviderAddress,
  isLoopback,
  PASTED_MODEL,
  PROVIDER_IDS,
  PROVIDERS,
  type ModelChoice,
} from '../../shared/trigger-tests/providers.ts'
import { DEFAULT_RUN_COUNT } from '../../shared/trigger-tests/test-outcome.ts'
import { StoredFile } from '../storage/stored-file.ts'
import type { EventBus } from '../platform/events.ts'
import type { HostEnvironment } from '../platform/host-environment.ts'
import type { JobRunner } from '../platform/job-runner.ts'
import type { MainProcessApi } from '../platform/main-process-api.ts'
import { getAgentOrigin } from './agents/user-settings.ts'
import { findAgentProgram } from './agents/program.ts'
import { normalizeApiKey, type Connection } from './connection.ts'
import { listModels } from './model-list.ts'
import { Model } from './model.ts'
import { PasteRelay } from './paste-relay.ts'
import { checkToolCalls } from './tool-check.ts'

const schema = z.object({
  model: z
    .object({
      provider: z.enum(PROVIDER_IDS),
      address: z.url(),
      model: z.string(),
      needsKey: z.boolean(),
      sentTo: z.string().optional(),
    })
    .optional(),
  /** API keys by address, encrypted with the system keyring. */
  keys: z.record(z.string(), z.string()),
  /** The hosts to which the user has consented to send data. */
  allowed: z.array(z.string()),
  runs: z.int().min(1),
  form: z.string().optional(),
})
type StoredModelSettings = z.infer<typeof schema>
type Endpoint = Omit<ModelChoice, 'model'> & { key: string }

export interface ModelServiceDependencies {
  readonly host: HostEnvironment
  readonly system: Pick<MainProcessApi, 'fetch'> & Partial<Pick<MainProcessApi, 'encryptSecret' | 'decryptSecret'>>
  readonly jobRunner: JobRunner
  readonly events: EventBus
}

const MODEL_JOB_IDS = [
  'trigger-test',
  'output-test',
  'output-case-drafting',
  'skill-draft',
  'routing-measurement',
  'overlap-rewrite',
  'overlap-verification',
] as const

/** Manages the model that tests use, its API key, and the user's consent to send data to it. */
export class ModelService {
  private readonly dependencies: ModelServiceDependencies
  private readonly file: StoredFile<StoredModelSettings>
  private settings: StoredModelSettings
  /** API keys by address. This is the only copy if the system has no keyring. */
  private readonly sessionKeys = new Map<string, string>()
  private modelPromise?: Promise<Model>
  readonly pasteRelay: PasteRelay
  private pastedModel?: Model

  constructor(dependencies: ModelServiceDependencies) {
    this.dependencies = dependencies
    const { host, events } = dependencies
    const initial = { keys: {}, allowed: [], runs: DEFAULT_RUN_COUNT }
    const filePath = path.join(host.dataDir, 'models.json')
    this.file = new StoredFile<StoredModelSettings>(filePath, { version: 1, schema, initial }, (notice) =>
      events.emit('noticePosted', notice),
    )
    this.settings = this.file.readOrInitial()
    this.pasteRelay = new PasteRelay(events)
  }

  get choice(): ModelChoice | undefined {
    return this.settings.model
  }

  get options(): Pick<StoredModelSettings, 'runs' | 'form'> {
    return this.settings
  }

  getStatus(): ModelStatus {
    const { model, keys, allowed, runs } = this.settings
    const installedAgents = PROVIDER_IDS.filter((id) => findAgentProgram(id, this.dependencies.host))
    if (!model) return { runs, installedAgents }
    const { needsKey, ...modelFields } = model
    const keyStatus = !needsKey
      ? 'none'
      : keys[model.address]
        ? 'saved'
        : this.sessionKeys.has(model.address)
          ? 'session'
          : 'lost'
    const isAllowed = !model.sentTo || allowed.includes(model.sentTo)
    return { runs, installedAgents, model: { ...modelFields, key: keyStatus, isAllowed } }
  }

  /** The relayed model is used only while no model is configured, and is never stored as the choice. */
  enablePasteRelay(): void {
    const { host, system } = this.dependencies
    this.pastedModel ??= new Model({ ...PASTED_MODEL, fetch: system.fetch }, host, {}, (prompt, signal) =>
      this.pasteRelay.sendPrompt(prompt, signal),
    )
  }

  /** For cost estimates, which send no request. Does not check consent. */
  async getSelectedModel(): Promise<Model> {
    const { model } = this.settings
    if (!model && this.pastedModel) return this.pastedModel
    if (!model) throw new UserFacingError('model.none')
    return (this.modelPromise ??= this.createConnection({ ...model, key: '' }).then((connection) =>
      this.createModel(connection, model.model),
    ))
  }

  /** The only accessor for sending requests. Throws if the API key or the user's consent is missing. */
  async getAuthorizedModel(): Promise<Model> {
    const model = await this.getSelectedModel()
    if (model === this.pastedModel) return model
    const status = this.getStatus().model
    if (status?.key === 'lost') throw new UserFacingError('model.keyLost')
    if (!status?.isAllowed) throw new UserFacingError('model.notAllowed')
    return model
  }

  async listModelNames(endpoint: Endpoint): Promise<string[]> {
    return (await listModels(await this.createConnection(endpoint))).map(({ name }) => name)
  }

  connectModel(choice: Endpoint & { model: string }): Promise<void> {
    return this.dependencies.jobRunner.runJob(
      'model-connection',
      ({ signal }) => this.checkAndSaveModel(choice, signal),
      { ifRunning: 'replace' },
    )
  }

  private async checkAndSaveModel(
    { model: modelName, ...endpoint }: Endpoint & { model: string },
    signal: AbortSignal,
  ): Promise<void> {
    const isAgent = PROVIDERS[endpoint.provider].kind === 'agent'
    const connection = await this.createConnection(
      isAgent ? { ...endpoint, address: getAgentOrigin(endpoint.provider, this.dependencies.host), key: '' } : endpoint,
    )
    const { provider, address, key } = connection
    const model = this.createModel(connection, modelName.trim())
    await checkToolCalls(model, signal)
    const sentTo = await findRecipientHost(connection, model.choice.model)
    const encryptedKey = key && (await this.dependencies.system.encryptSecret?.(key))
    signal.throwIfAborted()
    if (key) this.sessionKeys.set(address, key)
    this.modelPromise = Promise.resolve(model)
    this.updateSettings((settings) => ({
      model: { provider, address, model: model.choice.model, needsKey: Boolean(key), sentTo },
      keys: { ...omitKey(settings.keys, address), ...(encryptedKey && { [address]: encryptedKey }) },
    }))
  }

  cancelConnecting(): void {
    this.dependencies.jobRunner.cancelJob('model-connection')
  }

  /** Also cancels the jobs that use the model, and deletes the API keys of previously used models. */
  clearModel(): void {
    for (const id of MODEL_JOB_IDS) this.dependencies.jobRunner.cancelJob(id)
    this.sessionKeys.clear()
    this.modelPromise = undefined
    this.updateSettings(() => ({ model: undefined, keys: {}, allowed: [] }))
  }

  allowRecipient(sentTo: string): void {
    this.updateSettings(({ allowed }) => ({ allowed: [...new Set([...allowed, sentTo])] }))
  }

  setOptions({ runs, form }: Partial<Pick<StoredModelSettings, 'runs' | 'form'>>): void {
    this.updateSettings((settings) => ({ runs: runs ?? settings.runs, form: form ?? settings.form }))
  }

  private updateSettings(getChanges: (settings: StoredModelSettings) => Partial<StoredModelSettings>): void {
    this.settings = this.file.update((settings) => ({ ...settings, ...getChanges(settings) }))
    this.dependencies.events.emit('modelChanged', null)
  }

  private createModel(connection: Omit<Connection, 'model'>, model: string): Model {
    if (!model && PROVIDERS[connection.provider].kind !== 'agent') throw new UserFacingError('model.noName')
    return new Model({ ...connection, model }, this.dependencies.host)
  }

  private async createConnection({
    provider,
    address: inputAddress,
    key,
  }: Endpoint): Promise<Omit<Connection, 'model'>> {
    const address =
      PROVIDERS[provider].kind === 'agent' ? inputAddress : normalizeProviderAddress(provider, inputAddress)
    return {
      provider,
      address,
      key: normalizeApiKey(key) ?? (await this.getApiKey(address)),
      fetch: this.dependencies.system.fetch,
    }
  }

  private async getApiKey(address: string): Promise<string | undefined> {
    const encryptedKey = this.settings.keys[address]
    if (this.sessionKeys.has(address) || !encryptedKey) return this.sessionKeys.get(address)
    try {
      return await this.dependencies.system.decryptSecret?.(encryptedKey)
    } catch {
      // A denied Keychain prompt and a reset keyring fail alike, so the key is retained and the next use retries.
      this.modelPromise = undefined
      throw new UserFacingError('model.keyUnavailable', { host: new URL(address).host })
    }
  }
}

function omitKey(keys: StoredModelSettings['keys'], address: string): StoredModelSettings['keys'] {
  return Object.fromEntries(Object.entries(keys).filter(([keyAddress]) => keyAddress !== address))
}

/**
 * Returns the remote host that receives the requests, if any. A local Ollama proxies its cloud models, so a loopback
 * address does not prove that requests stay local.
 */
async function findRecipientHost(connection: Omit<Connection, 'model'>, model: string): Promise<string | undefined> {
  const isAgent = PROVIDERS[connection.provider].kind === 'agent'
  if (isAgent || !isLoopback(connection.address)) return new URL(connection.address).host
  if (connection.provider !== 'ollama') return undefined
  const availableModels = await listModels(connection).catch(() => [])
  const remoteHost = availableModels.find(({ name }) => name === model || name === `${model}:latest`)?.remoteHost
  return remoteHost?.replace(/^https?:\/\/|:443$/g, '') ?? (/[:-]cloud$/.test(model) ? 'ollama.com' : undefined)
}
