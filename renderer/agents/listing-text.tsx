import { Copy } from 'lucide-react'
import type { AgentScope, AgentView } from '../../shared/ipc/agents.ts'
import { createMessage } from '../../shared/messages/message.ts'
import { Button } from '../components/button.tsx'
import { QueryResultView } from '../components/layout.tsx'
import { showToast } from '../components/toast.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

/** Rendering more characters than this blocks the renderer. The Copy button still copies the full text. */
const MAX_RENDERED_CHARACTERS = 200_000

export function ListingText({ view, scope }: { view: AgentView; scope: AgentScope }) {
  const t = useT()
  const { activation, hasBuiltInText, name: agent } = view
  async function handleCopy(text: string) {
    await invokeRequest('copyText', { text })
    showToast(createMessage('agents.text.copied'))
  }
  return (
    <QueryResultView query={useIpcQuery('getAgentListingText', scope)}>
      {(text) => (
        <>
          <div className="row">
            <p className="grow muted">
              {t(view.evidence.kind === 'tested' ? 'agents.text.intro' : 'agents.text.introUntested', { agent })}{' '}
              {view.evidence.kind === 'tested' &&
                (activation.by === 'tool'
                  ? t('agents.text.byTool', { tool: activation.tool })
                  : t('agents.text.byFile'))}
            </p>
            <Button icon={Copy} onPress={() => handleCopy(text)}>
              {t('agents.text.copy')}
            </Button>
          </div>
          <pre className="code">{text.slice(0, MAX_RENDERED_CHARACTERS)}</pre>
          {text.length > MAX_RENDERED_CHARACTERS && <p className="small muted">{t('agents.text.cut')}</p>}
          {hasBuiltInText && <p className="small muted">{t('agents.builtInWords')}</p>}
        </>
      )}
    </QueryResultView>
  )
}
