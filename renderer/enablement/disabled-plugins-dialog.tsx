import { getAgentHomeName } from '../../shared/agent-id.ts'
import type { PluginView } from '../../shared/ipc/enablement.ts'
import { reviewChange } from '../changes/review-change.tsx'
import { Button } from '../components/button.tsx'
import { Dialog, showDialog } from '../components/dialog.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { useT } from '../translate.ts'

interface DisabledPluginsProps {
  plugins: readonly PluginView[]
  onEnable(plugin: PluginView): unknown
}

function DisabledPluginsDialog({ plugins, onEnable }: DisabledPluginsProps) {
  const t = useT()
  return (
    <Dialog title={t('plugins.title')} size="medium">
      <ul className="rows">
        {plugins.map((plugin) => (
          <li key={`${plugin.agentId} ${plugin.key}`} className="row" aria-label={plugin.name}>
            <strong className="grow truncate">{plugin.name}</strong>
            <span className="muted truncate">
              {[plugin.key.split('@')[1], getAgentHomeName(plugin.agentId)].filter(Boolean).join(' · ')}
            </span>
            <Button onPress={() => onEnable(plugin)}>{t('plugins.turnOn')}</Button>
          </li>
        ))}
      </ul>
    </Dialog>
  )
}

export async function showDisabledPluginsDialog(plugins: readonly PluginView[]): Promise<void> {
  const plugin = await showDialog<PluginView>((close) => <DisabledPluginsDialog plugins={plugins} onEnable={close} />)
  if (plugin)
    await reviewChange(
      await invokeRequest('previewPluginSwitch', { agentId: plugin.agentId, key: plugin.key, on: true }),
    )
}
