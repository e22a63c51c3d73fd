import { Copy } from 'lucide-react'
import type { ClaudeDesktopState, McpServerView } from '../../shared/ipc/mcp-setup.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { Button } from '../components/button.tsx'
import { Details, QueryResultView, Section } from '../components/layout.tsx'
import { Banner, Status, type Tone } from '../components/status.tsx'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

const TONES: Record<ClaudeDesktopState, Tone> = {
  absent: 'info',
  unset: 'info',
  set: 'success',
  outdated: 'warning',
  unreadable: 'error',
}

async function configureClaudeDesktop(isEnabled: boolean) {
  await reviewChange(await invokeRequest('previewClaudeDesktopSetup', { on: isEnabled }), {
    intro: createMessage(isEnabled ? 'serve.desktop.addIntro' : 'serve.desktop.removeIntro'),
    successMessage: createMessage('serve.desktop.restart'),
  })
}

function ClaudeDesktopRow({ claudeDesktop: { state, file } }: McpServerView) {
  const t = useT()
  return (
    <div className="row">
      <div className="grow">
        <div className="row">
          {t('serve.desktop')}
          <Status tone={TONES[state]}>{t(`serve.desktop.${state}`)}</Status>
        </div>
        <p className="small muted">{t(`serve.desktop.${state}Hint`, { file })}</p>
      </div>
      {(state === 'set' || state === 'outdated') && (
        <Button onPress={() => configureClaudeDesktop(false)}>{t('serve.desktop.remove')}</Button>
      )}
      {(state === 'unset' || state === 'outdated') && (
        <Button onPress={() => configureClaudeDesktop(true)}>
          {t(state === 'unset' ? 'serve.desktop.add' : 'serve.desktop.update')}
        </Button>
      )}
    </div>
  )
}

function OtherClientsRow({ configuration }: McpServerView) {
  const t = useT()
  async function handleCopy() {
    await invokeRequest('copyText', { text: configuration })
    showToast(createMessage('serve.copied'))
  }
  return (
    <div className="stack">
      <div className="row">
        <div className="grow">
          {t('serve.others')}
          <p className="small muted">{t('serve.othersHint')}</p>
        </div>
        <Button icon={Copy} onPress={handleCopy}>
          {t('serve.copy')}
        </Button>
      </div>
      <Details>
        <pre className="code">{configuration}</pre>
      </Details>
    </div>
  )
}

export function McpSetupSection() {
  const t = useT()
  const query = useIpcQuery('getMcpServerView', {}, { refreshOn: ['libraryChanged', 'historyChanged'] })
  return (
    <Section title={t('serve.title')} subtitle={t('serve.subtitle')}>
      <QueryResultView query={query}>
        {(view) => (
          <>
            {view.isTemporary && <Banner tone="warning">{t('serve.temporary')}</Banner>}
            <div className="rows">
              <ClaudeDesktopRow {...view} />
              <OtherClientsRow {...view} />
            </div>
            <p className="small muted">{t('serve.count', { count: view.skillCount })}</p>
          </>
        )}
      </QueryResultView>
    </Section>
  )
}
