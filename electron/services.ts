import { EventEmitter } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { createLazyGetter } from '../shared/lazy.ts'
import { toErrorMessage, type Message } from '../shared/messages/message.ts'
import { History } from './changes/history/history.ts'
import { HistoryObserver } from './changes/history-observer.ts'
import { deleteGitBackups } from './changes/history/repositories.ts'
import { PendingChangeStore } from './changes/pending-changes.ts'
import { createCommandLineWriterOptions, undoInterruptedChanges } from './changes/writer/command-line.ts'
import { Writer } from './changes/writer/writer.ts'
import { DismissalStore } from './features/checks/dismissal-store.ts'
import { DraftStore } from './features/editor/draft-store.ts'
import { AcceptedOverlapStore } from './features/overlaps/accepted-overlap-store.ts'
import { SavedFileTracker } from './features/export/saved-file-tracker.ts'
import { FindingsCache } from './library/findings-cache.ts'
import { SourceIndex } from './features/install/source-index.ts'
import { Library } from './library/library.ts'
import type { LibraryScope } from './library/scope.ts'
import { Matcher } from './matching/matcher.ts'
import type { EventBus } from './platform/events.ts'
import type { HostEnvironment } from './platform/host-environment.ts'
import { JobRunner } from './platform/job-runner.ts'
import { Logger } from './platform/logger.ts'
import type { MainProcessApi } from './platform/main-process-api.ts'
import { computeSkillId } from './platform/paths.ts'
import { BuildCache } from './storage/build-cache.ts'
import { SettingsStore } from './storage/settings-store.ts'

export interface ServiceOptions {
  readonly host: HostEnvironment
  readonly systemLocale: string
  /** The command line and MCP have no trash and no keyring. */
  readonly system: Pick<MainProcessApi, 'fetch'> &
    Partial<Pick<MainProcessApi, 'moveToTrash' | 'encryptSecret' | 'decryptSecret'>>
  /** Defaults to the scope in the settings. */
  readonly scope?: LibraryScope
  /** The build id, which changes with any code change. If set, derived data is cached between launches. */
  readonly build?: string
  /** Makes the matcher wait for embeddings, so that a result never depends on indexing progress. */
  readonly waitsForEmbeddings?: boolean
  /** Set for a command, which shows no preview and cannot prompt. */
  readonly isCommandLine?: boolean
  /** Set by a command whose flag asks for conversations, which is consent for that run alone. */
  readonly readsConversations?: boolean
}

export type AppServices = ReturnType<typeof createServices>

/**
 * The composition root. Each service is constructed once, on first use, and disposed in reverse order. Features are
 * imported dynamically, so that start-up loads only those that it uses.
 */
export function createServices({
  host,
  systemLocale,
  system,
  scope,
  build,
  waitsForEmbeddings,
  isCommandLine,
  readsConversations,
}: ServiceOptions) {
  const disposables = new AsyncDisposableStack()
  /** A dynamic import can resolve after shutdown has begun. The service that it constructs is then disposed at once. */
  function registerDisposable<Service extends Disposable | AsyncDisposable>(service: Service): Service {
    if (!disposables.disposed) return disposables.use(service)
    const lateDisposables = new AsyncDisposableStack()
    lateDisposables.use(service)
    lateDisposables.disposeAsync().catch((error: unknown) => logger.logError('shutdown', error))
    return service
  }
  const events: EventBus = new EventEmitter()
  const notify = (notice: Message) => void events.emit('noticePosted', notice)
  const logger = new Logger(host.dataDir)
  /** For an error in background work, which has no caller to receive it. */
  const reportError = (error: unknown) => {
    logger.logError('background', error)
    notify(toErrorMessage(error))
  }
  events.on('backgroundErrorOccurred', reportError)

  const getJobRunner = createLazyGetter(() => registerDisposable(new JobRunner(events)))
  const getSettings = createLazyGetter(() => new SettingsStore(host, systemLocale, notify))
  const getTranslator = async () =>
    (await import('../shared/messages/load-translator.ts')).loadTranslator(getSettings().language)
  const getLibrary = createLazyGetter(() => {
    const findingsCache = build === undefined ? undefined : new FindingsCache(host.dataDir, build, notify)
    const library = new Library(host, scope ?? getSettings().scope, findingsCache?.check)
    registerDisposable({ [Symbol.dispose]: () => findingsCache?.save(library.state.skills) })
    return library
  })
  const getHistory = createLazyGetter(() =>
    new History(host)
      .on('noticePosted', notify)
      .on('skillMoved', (from, to) =>
        events.emit('skillMoved', { from: computeSkillId(from), to: computeSkillId(to) }),
      ),
  )
  const getHistoryObserver = createLazyGetter(() =>
    registerDisposable(new HistoryObserver(getLibrary(), getHistory(), events)),
  )
  const getWriter = createLazyGetter(() => {
    if (isCommandLine)
      return new Writer(getLibrary(), getHistory(), createCommandLineWriterOptions(getLibrary(), notify))
    // Only the window deletes the backups, since it may still undo a change after a concurrent command has exited.
    registerDisposable({ [Symbol.asyncDispose]: async () => deleteGitBackups(getHistory()) })
    return new Writer(getLibrary(), getHistory(), { trash: system.moveToTrash })
  })
  const getPendingChanges = createLazyGetter(() => new PendingChangeStore(getLibrary(), getWriter(), events))
  /** A command that writes awaits this before it reads `library.state`. A dry run does not call it. */
  const recoverInterruptedChanges = createLazyGetter(() => undoInterruptedChanges(getWriter(), notify))
  const getMatcher = createLazyGetter(() => registerDisposable(new Matcher(host, { notify, waitsForEmbeddings })))

  // Skills and their history.
  const getDismissalStore = createLazyGetter(() => new DismissalStore(getLibrary(), getSettings(), getHistory().keys))
  const getDraftStore = createLazyGetter(() => new DraftStore(host, getHistory().keys, events))
  const getCheckService = createLazyGetter(async () => {
    const { CheckService } = await import('./features/checks/check-service.ts')
    return new CheckService({
      library: getLibrary(),
      history: getHistory(),
      dismissals: getDismissalStore(),
      pendingChanges: getPendingChanges(),
      events,
    })
  })
  const getAgentService = createLazyGetter(async () => {
    const { AgentService } = await import('./features/agents/agent-service.ts')
    return new AgentService(getLibrary(), getPendingChanges())
  })
  const getAgentPreferences = createLazyGetter(async () => {
    const { AgentPreferencesStore } = await import('./features/fit/agent-preferences-store.ts')
    return new AgentPreferencesStore(host, notify)
  })
  const getFitService = createLazyGetter(async () => {
    const { FitService } = await import('./features/fit/fit-service.ts')
    return new FitService(getLibrary(), getPendingChanges(), await getAgentPreferences())
  })
  const getUsageService = createLazyGetter(async () => {
    const { UsageService } = await import('./features/usage/usage-service.ts')
    return new UsageService(getLibrary(), getJobRunner(), events)
  })
  const getConversationConsent = createLazyGetter(async () => {
    const { ConversationConsentStore } = await import('./transcripts/conversation-consent.ts')
    return new ConversationConsentStore(host.dataDir, notify)
  })
  const getConversationReader = createLazyGetter(async () => {
    const { ConversationReader } = await import('./transcripts/conversation-reader.ts')
    return new ConversationReader(host, readsConversations ? { isGranted: () => true } : await getConversationConsent())
  })
  const getHistoryService = createLazyGetter(async () => {
    const { HistoryService } = await import('./features/history/history-service.ts')
    return new HistoryService(getHistory(), getHistoryObserver, events)
  })
  const getSkillMoveHandler = createLazyGetter(async () => {
    const { SkillMoveHandler } = await import('./features/history/skill-move-handler.ts')
    return new SkillMoveHandler(getLibrary(), getSettings(), events)
  })
  const getRestoreService = createLazyGetter(async () => {
    const { RestoreService } = await import('./features/history/restore-service.ts')
    return new RestoreService({
      library: getLibrary(),
      history: getHistory(),
      pendingChanges: getPendingChanges(),
      moveHandler: await getSkillMoveHandler(),
    })
  })
  const getDeletedSkillService = createLazyGetter(async () => {
    const { DeletedSkillService } = await import('./features/history/deleted-skill-service.ts')
    return new DeletedSkillService({
      library: getLibrary(),
      history: getHistory(),
      pendingChanges: getPendingChanges(),
      events,
    })
  })
  const getSkillRenameService = createLazyGetter(async () => {
    const { SkillRenameService } = await import('./features/editor/skill-rename-service.ts')
    return new SkillRenameService({
      library: getLibrary(),
      skillKeys: getHistory().keys,
      drafts: getDraftStore(),
      pendingChanges: getPendingChanges(),
      moveHandler: await getSkillMoveHandler(),
    })
  })
  const getEditorService = createLazyGetter(async () => {
    const { EditorService } = await import('./features/editor/editor-service.ts')
    return new EditorService({
      library: getLibrary(),
      skillKeys: getHistory().keys,
      drafts: getDraftStore(),
      dismissals: getDismissalStore(),
      pendingChanges: getPendingChanges(),
      historyObserver: getHistoryObserver(),
      renameService: await getSkillRenameService(),
    })
  })
  const getSkillFileService = createLazyGetter(async () => {
    const { SkillFileService } = await import('./features/editor/skill-file-service.ts')
    return new SkillFileService({
      library: getLibrary(),
      skillKeys: getHistory().keys,
      drafts: getDraftStore(),
      pendingChanges: getPendingChanges(),
    })
  })
  const getSkillCreationService = createLazyGetter(async () => {
    const { SkillCreationService } = await import('./features/editor/skill-creation-service.ts')
    return new SkillCreationService({
      library: getLibrary(),
      drafts: getDraftStore(),
      pendingChanges: getPendingChanges(),
      events,
    })
  })
  const getSkillAccessService = createLazyGetter(async () => {
    const { SkillAccessService } = await import('./features/editor/skill-access-service.ts')
    return new SkillAccessService(getLibrary(), getPendingChanges(), await getEnablementService())
  })
  const getMcpSetupService = createLazyGetter(async () => {
    const { McpSetupService } = await import('./features/mcp-setup/mcp-setup-service.ts')
    return new McpSetupService(getLibrary(), getPendingChanges())
  })
  const getPreferencesService = createLazyGetter(async () => {
    const { PreferencesService } = await import('./library/preferences-service.ts')
    return new PreferencesService(host, getSettings())
  })

  // Distribution.
  const getSharingStore = createLazyGetter(async () => {
    const { SharingStore } = await import('./features/enablement/sharing-store.ts')
    return new SharingStore(host, getHistory().keys, notify)
  })
  const getSourceStore = createLazyGetter(async () => {
    const { SourceStore } = await import('./features/install/source-store.ts')
    return new SourceStore(host, getHistory().keys, notify)
  })
  const getEnablementDependencies = async () => ({
    library: getLibrary(),
    sharingStore: await getSharingStore(),
    pendingChanges: getPendingChanges(),
    events,
  })
  const getEnablementService = createLazyGetter(async () => {
    const { EnablementService } = await import('./features/enablement/enablement-service.ts')
    return new EnablementService(await getEnablementDependencies())
  })
  const getLabelService = createLazyGetter(async () => {
    const { LabelService } = await import('./features/enablement/label-service.ts')
    return new LabelService(await getEnablementDependencies())
  })
  const getSourceDependencies = async () => ({
    library: getLibrary(),
    sourceStore: await getSourceStore(),
    jobRunner: getJobRunner(),
    httpClient: { env: host.env, fetch: system.fetch },
    events,
  })
  const getInstallService = createLazyGetter(async () => {
    const { InstallService } = await import('./features/install/install-service.ts')
    return new InstallService({ ...(await getSourceDependencies()), sharingStore: await getSharingStore(), getMatcher })
  })
  const getInstallSession = createLazyGetter(async () => {
    const { InstallSession } = await import('./features/install/install-session.ts')
    return new InstallSession({
      installService: await getInstallService(),
      library: getLibrary(),
      pendingChanges: getPendingChanges(),
      getMatcher,
      events,
    })
  })
  const getSkillDraftStore = createLazyGetter(async () => {
    const { SkillDraftStore } = await import('./features/authoring/skill-draft-store.ts')
    const { removeOrphanedDraftTests } = await import('./features/authoring/draft-test-storage.ts')
    const store = new SkillDraftStore(host.dataDir, events)
    if (!isCommandLine) removeOrphanedDraftTests(host, store)
    return store
  })
  const getAuthoringService = createLazyGetter(async () => {
    const { AuthoringService } = await import('./features/authoring/authoring-service.ts')
    return new AuthoringService({
      library: getLibrary(),
      store: await getSkillDraftStore(),
      suites: await getSuiteStore(),
      skillKeys: getHistory().keys,
      outputCases: await getOutputCaseStore(),
      runStore: await getRunStore(),
      jobRunner: getJobRunner(),
    })
  })
  const getUpdateService = createLazyGetter(async () => {
    const { UpdateService } = await import('./features/install/update-service.ts')
    return new UpdateService({ ...(await getSourceDependencies()), pendingChanges: getPendingChanges() })
  })
  const getSourceIndex = createLazyGetter(() => new SourceIndex(host, getHistory().keys))
  const getSourceRecordDependencies = async () => ({
    history: getHistory(),
    sourceStore: await getSourceStore(),
    pendingChanges: getPendingChanges(),
    events,
  })
  const getSourceLinkService = createLazyGetter(async () => {
    const { SourceLinkService } = await import('./features/install/source-link-service.ts')
    return new SourceLinkService(await getSourceRecordDependencies())
  })
  const getReapplyService = createLazyGetter(async () => {
    const { ReapplyService } = await import('./features/install/reapply-service.ts')
    return new ReapplyService(await getSourceRecordDependencies())
  })
  const getExportService = createLazyGetter(async () => {
    const { ExportService } = await import('./features/export/export-service.ts')
    return new ExportService(getLibrary(), getJobRunner())
  })
  const getUploadTracker = createLazyGetter(async () => {
    const { UploadTracker } = await import('./features/chat-apps/upload-tracker.ts')
    return new UploadTracker(getLibrary(), notify)
  })
  const getChatAppService = createLazyGetter(async () => {
    const { ChatAppService } = await import('./features/chat-apps/chat-app-service.ts')
    return new ChatAppService({
      library: getLibrary(),
      exportService: await getExportService(),
      uploads: await getUploadTracker(),
      pendingChanges: getPendingChanges(),
      events,
    })
  })
  const getReportService = createLazyGetter(async () => {
    const { ReportService } = await import('./features/export/report-service.ts')
    return new ReportService({
      library: getLibrary(),
      matcher: getMatcher(),
      jobRunner: getJobRunner(),
      dismissalStore: getDismissalStore(),
      acceptedOverlapStore: getAcceptedOverlapStore(),
    })
  })
  const getSavedFileTracker = createLazyGetter(() => new SavedFileTracker(host.home))
  const getBackupService = createLazyGetter(async () => {
    const { BackupService } = await import('./features/backup/backup-service.ts')
    return new BackupService({
      library: getLibrary(),
      history: getHistory(),
      settings: getSettings(),
      pendingChanges: getPendingChanges(),
      sharingStore: await getSharingStore(),
      sourceStore: await getSourceStore(),
      suiteStore: await getSuiteStore(),
      draftStore: getDraftStore(),
      skillDraftStore: await getSkillDraftStore(),
      jobRunner: getJobRunner(),
      events,
    })
  })

  // Measurement.
  const testResultsPath = path.join(host.dataDir, 'tests', 'results.json')
  const getModelService = createLazyGetter(async () => {
    const { ModelService } = await import('./llm/model-service.ts')
    return new ModelService({ host, system, jobRunner: getJobRunner(), events })
  })
  const getSuiteStore = createLazyGetter(async () => {
    const { SuiteStore } = await import('./features/trigger-tests/suite-store.ts')
    return new SuiteStore(getLibrary(), getHistory().keys, events)
  })
  const getRunnerFactory = createLazyGetter(async () => {
    const { TestRunnerFactory } = await import('./features/trigger-tests/runner-factory.ts')
    return new TestRunnerFactory(await getModelService(), notify)
  })
  const getPromptContexts = createLazyGetter(async () => {
    const { PromptContextProvider } = await import('./features/trigger-tests/prompt-modes.ts')
    return new PromptContextProvider({
      library: getLibrary(),
      matcher: getMatcher(),
      models: await getModelService(),
      drafts: getDraftStore(),
    })
  })
  const getTestResultStore = createLazyGetter(async () => {
    const { TestResultStore } = await import('./features/trigger-tests/result-store.ts')
    return new TestResultStore({
      filePath: testResultsPath,
      library: getLibrary(),
      skillKeys: getHistory().keys,
      suites: await getSuiteStore(),
      models: await getModelService(),
      promptContexts: await getPromptContexts(),
      events,
    })
  })
  const getCaseExchangeService = createLazyGetter(async () => {
    const { CaseExchangeService } = await import('./features/trigger-tests/case-exchange-service.ts')
    return new CaseExchangeService(getLibrary(), await getSuiteStore())
  })
  const getPlanners = createLazyGetter(async () => {
    const { TestPlanner } = await import('./features/trigger-tests/plan-test.ts')
    const { ImprovementPlanner } = await import('./features/trigger-tests/plan-improve.ts')
    const { SuggestionPlanner } = await import('./features/trigger-tests/plan-suggest.ts')
    const dependencies = {
      library: getLibrary(),
      matcher: getMatcher(),
      suites: await getSuiteStore(),
      promptContexts: await getPromptContexts(),
    }
    return {
      test: new TestPlanner({ ...dependencies, resultStore: await getTestResultStore() }),
      improve: new ImprovementPlanner(dependencies),
      suggest: new SuggestionPlanner(dependencies),
    }
  })
  const getTriggerTestService = createLazyGetter(async () => {
    const { TriggerTestService } = await import('./features/trigger-tests/trigger-test-service.ts')
    return new TriggerTestService({
      library: getLibrary(),
      suites: await getSuiteStore(),
      jobRunner: getJobRunner(),
      events,
      getRunnerFactory,
      getPlanners,
      getPendingChanges,
    })
  })
  const getTestEstimateService = createLazyGetter(async () => {
    const { TestEstimateService } = await import('./features/trigger-tests/estimates.ts')
    return new TestEstimateService(getMatcher(), events)
  })
  const getTestsViewBuilder = createLazyGetter(async () => {
    const { TestsViewBuilder } = await import('./features/trigger-tests/view.ts')
    return new TestsViewBuilder({
      library: getLibrary(),
      suites: await getSuiteStore(),
      models: await getModelService(),
      promptContexts: await getPromptContexts(),
      resultStore: await getTestResultStore(),
      estimates: await getTestEstimateService(),
      triggerTests: await getTriggerTestService(),
    })
  })
  const getOutputCaseStore = createLazyGetter(async () => {
    const { OutputCaseStore } = await import('./features/evaluation/case-store.ts')
    return new OutputCaseStore(host, events)
  })
  const getRunStore = createLazyGetter(async () => {
    const { RunStore } = await import('./features/evaluation/run-store.ts')
    return new RunStore(host, notify)
  })
  const getEvaluator = createLazyGetter(async () => {
    const { Evaluator } = await import('./features/evaluation/evaluator.ts')
    return new Evaluator(await getRunStore())
  })
  const getEvaluationService = createLazyGetter(async () => {
    const { EvaluationService } = await import('./features/evaluation/evaluation-service.ts')
    return new EvaluationService({
      history: getHistory(),
      drafts: isCommandLine ? undefined : getDraftStore(),
      caseStore: await getOutputCaseStore(),
      evaluator: await getEvaluator(),
      jobRunner: getJobRunner(),
      events,
    })
  })
  const getOutputResultService = createLazyGetter(async () => {
    const { OutputResultService } = await import('./features/evaluation/result-service.ts')
    return new OutputResultService({
      history: getHistory(),
      evaluationService: await getEvaluationService(),
      runStore: await getRunStore(),
      jobRunner: getJobRunner(),
      events,
    })
  })
  const getRoutingService = createLazyGetter(async () => {
    const { RoutingService } = await import('./features/routing/routing-service.ts')
    return new RoutingService({
      library: getLibrary(),
      matcher: getMatcher(),
      jobRunner: getJobRunner(),
      getTranslator,
      getPromptContexts,
      getRunnerFactory,
    })
  })
  const getAcceptedOverlapStore = createLazyGetter(
    () => new AcceptedOverlapStore(host.dataDir, getHistory().keys, notify),
  )
  const getUnverifiedResolutionStore = createLazyGetter(async () => {
    const { UnverifiedResolutionStore } = await import('./features/overlaps/unverified-resolution-store.ts')
    return new UnverifiedResolutionStore(getLibrary(), getHistory().keys, events)
  })
  const getOverlapCache = createLazyGetter(async () => {
    const { OverlapCache } = await import('./features/overlaps/overlap-cache.ts')
    return registerDisposable(
      new OverlapCache(
        getMatcher(),
        build === undefined ? undefined : new BuildCache(host.dataDir, 'overlaps', build, notify),
      ),
    )
  })
  const getReviewStore = createLazyGetter(async () => {
    const { ReviewStore } = await import('./features/overlaps/review-store.ts')
    return new ReviewStore(host.dataDir, notify)
  })
  const getReviewService = createLazyGetter(async () => {
    const { ReviewService } = await import('./features/overlaps/review-service.ts')
    return new ReviewService({
      matcher: getMatcher(),
      overlaps: await getOverlapService(),
      store: await getReviewStore(),
      jobRunner: getJobRunner(),
      events,
    })
  })
  const getOverlapService = createLazyGetter(async () => {
    const { OverlapService } = await import('./features/overlaps/overlap-service.ts')
    return new OverlapService({
      library: getLibrary(),
      matcher: getMatcher(),
      unverifiedResolutions: await getUnverifiedResolutionStore(),
      cache: await getOverlapCache(),
      acceptedOverlaps: getAcceptedOverlapStore(),
      reviewStore: await getReviewStore(),
      // A launch without results does not load the trigger test modules.
      loadConfirmedPairs: async () =>
        fs.existsSync(testResultsPath) ? (await getTestResultStore()).getConfirmedPairs() : [],
    })
  })
  const getOverlapTracker = createLazyGetter(async () => {
    const { OverlapTracker } = await import('./features/overlaps/tracker.ts')
    return registerDisposable(
      new OverlapTracker({
        library: getLibrary(),
        matcher: getMatcher(),
        overlaps: await getOverlapService(),
        reviewStore: await getReviewStore(),
        events,
      }),
    )
  })
  const getClashService = createLazyGetter(async () => {
    const { ClashService } = await import('./features/composition/clash-service.ts')
    const { ClashStore } = await import('./features/composition/clash-store.ts')
    return new ClashService({
      library: getLibrary(),
      overlaps: await getOverlapService(),
      store: new ClashStore(host.dataDir, notify),
      jobRunner: getJobRunner(),
      events,
    })
  })
  const getRestructuringService = createLazyGetter(async () => {
    const { RestructuringService } = await import('./features/restructuring/restructuring-service.ts')
    return new RestructuringService({
      library: getLibrary(),
      drafts: getDraftStore(),
      suites: await getSuiteStore(),
      sharingStore: await getSharingStore(),
      evaluation: await getEvaluationService(),
      pendingChanges: getPendingChanges(),
      jobRunner: getJobRunner(),
      events,
    })
  })
  const getImprovementService = createLazyGetter(async () => {
    const { ImprovementService } = await import('./features/improvement/improvement-service.ts')
    return new ImprovementService({
      host,
      drafts: getDraftStore(),
      evaluation: await getEvaluationService(),
      runStore: await getRunStore(),
      pendingChanges: getPendingChanges(),
      jobRunner: getJobRunner(),
    })
  })
  const getRewordingService = createLazyGetter(async () => {
    const { RewordingService } = await import('./features/overlaps/reword.ts')
    return new RewordingService({
      library: getLibrary(),
      history: getHistory(),
      reviewStore: await getReviewStore(),
      sourceStore: await getSourceStore(),
    })
  })
  const getRewriteDraftService = createLazyGetter(async () => {
    const { RewriteDraftService } = await import('./features/overlaps/draft.ts')
    return new RewriteDraftService(getLibrary(), await getRunnerFactory(), getJobRunner(), await getRewordingService())
  })
  const getConflictUpdater = createLazyGetter(async () => {
    const { ConflictUpdater } = await import('./features/overlaps/conflict-updater.ts')
    return new ConflictUpdater({
      library: getLibrary(),
      store: await getReviewStore(),
      acceptedOverlaps: getAcceptedOverlapStore(),
      events,
    })
  })
  const getConfirmationService = createLazyGetter(async () => {
    const { ConfirmationService } = await import('./features/overlaps/confirmation-service.ts')
    return new ConfirmationService({
      library: getLibrary(),
      overlaps: await getOverlapService(),
      conflictUpdater: await getConflictUpdater(),
      suites: await getSuiteStore(),
      promptContextProvider: await getPromptContexts(),
      runnerFactory: await getRunnerFactory(),
      jobRunner: getJobRunner(),
    })
  })
  const getResolutionService = createLazyGetter(async () => {
    const { ResolutionService } = await import('./features/overlaps/resolutions.ts')
    return new ResolutionService({
      conflictUpdater: await getConflictUpdater(),
      unverifiedResolutions: await getUnverifiedResolutionStore(),
      library: getLibrary(),
      suites: await getSuiteStore(),
      pendingChanges: getPendingChanges(),
    })
  })
  const getShorteningService = createLazyGetter(async () => {
    const { ShorteningService } = await import('./features/fit/shortening-service.ts')
    return new ShorteningService({
      library: getLibrary(),
      suites: await getSuiteStore(),
      promptContexts: await getPromptContexts(),
      runnerFactory: await getRunnerFactory(),
      pendingChanges: getPendingChanges(),
      jobRunner: getJobRunner(),
    })
  })
  const getVerificationService = createLazyGetter(async () => {
    const { VerificationService } = await import('./features/overlaps/verify.ts')
    return new VerificationService({
      library: getLibrary(),
      resolutions: await getResolutionService(),
      suites: await getSuiteStore(),
      resultStore: await getTestResultStore(),
      promptContextProvider: await getPromptContexts(),
      runnerFactory: await getRunnerFactory(),
      jobRunner: getJobRunner(),
      events,
    })
  })
  const getDiagnosisService = createLazyGetter(async () => {
    const { DiagnosisService } = await import('./features/diagnosis/diagnosis-service.ts')
    return new DiagnosisService({
      uploads: await getUploadTracker(),
      library: getLibrary(),
      matcher: getMatcher(),
      history: getHistory(),
      conversations: await getConversationReader(),
      events,
    })
  })
  const getCureService = createLazyGetter(async () => {
    const { CureService } = await import('./features/diagnosis/cure-service.ts')
    return new CureService({
      library: getLibrary(),
      pendingChanges: getPendingChanges(),
      diagnosis: await getDiagnosisService(),
      agents: await getAgentService(),
      checks: await getCheckService(),
      enablement: await getEnablementService(),
      rewording: await getRewordingService(),
      resolutions: await getResolutionService(),
    })
  })
  const getPastedCheckService = createLazyGetter(async () => {
    const { PastedCheckService } = await import('./features/diagnosis/pasted-check-service.ts')
    return new PastedCheckService({
      matcher: getMatcher(),
      diagnosis: await getDiagnosisService(),
      suites: await getSuiteStore(),
      resultStore: await getTestResultStore(),
      promptContextProvider: await getPromptContexts(),
      events,
    })
  })
  const getRecentRequestService = createLazyGetter(async () => {
    const { RecentRequestService } = await import('./features/diagnosis/recent-request-service.ts')
    return new RecentRequestService({
      library: getLibrary(),
      matcher: getMatcher(),
      conversations: await getConversationReader(),
      diagnosis: await getDiagnosisService(),
      suites: await getSuiteStore(),
    })
  })

  return {
    host,
    build,
    events,
    notify,
    logger,
    reportError,
    disposables,
    getJobRunner,
    getSettings,
    getTranslator,
    getLibrary,
    getHistory,
    getHistoryObserver,
    getWriter,
    recoverInterruptedChanges,
    getPendingChanges,
    getMatcher,

    // Skills and their history.
    getDismissalStore,
    getDraftStore,
    getCheckService,
    getAgentService,
    getAgentPreferences,
    getFitService,
    getShorteningService,
    getUsageService,
    getConversationConsent,
    getConversationReader,
    getHistoryService,
    getRestoreService,
    getDeletedSkillService,
    getSkillRenameService,
    getEditorService,
    getSkillFileService,
    getSkillCreationService,
    getSkillAccessService,
    getMcpSetupService,
    getPreferencesService,

    // Distribution.
    getSharingStore,
    getSourceStore,
    getEnablementService,
    getLabelService,
    getInstallService,
    getInstallSession,
    getSkillDraftStore,
    getAuthoringService,
    getUpdateService,
    getSourceIndex,
    getSourceLinkService,
    getReapplyService,
    getExportService,
    getUploadTracker,
    getChatAppService,
    getReportService,
    getSavedFileTracker,
    getBackupService,

    // Measurement.
    getModelService,
    getSuiteStore,
    getTestResultStore,
    getCaseExchangeService,
    getTriggerTestService,
    getTestsViewBuilder,
    getOutputCaseStore,
    getEvaluator,
    getEvaluationService,
    getOutputResultService,
    getRoutingService,
    getDiagnosisService,
    getCureService,
    getPastedCheckService,
    getRecentRequestService,
    getOverlapService,
    getReviewService,
    getConfirmationService,
    getOverlapTracker,
    getClashService,
    getRestructuringService,
    getImprovementService,
    getRewordingService,
    getRewriteDraftService,
    getResolutionService,
    getVerificationService,
    getAcceptedOverlapStore,

    [Symbol.asyncDispose]: () => disposables.disposeAsync(),
  }
}
