import type { PluginView } from '../../shared/ipc/enablement.ts'
import { Button } from '../components/button.tsx'
import { useT } from '../translate.ts'
import { useIpcQuery } from '../use-ipc-query.ts'

const openPluginsDialog = async (plugins: readonly PluginView[]) =>
  (await import('./disabled-plugins-dialog.tsx')).showDisabledPluginsDialog(plugins)

/** The skills of a disabled plugin are not in the library, so it has no group to enable it from. */
export function DisabledPluginsLink() {
  const t = useT()
  const plugins = (useIpcQuery('listPlugins', {}).data ?? []).filter(({ isEnabled }) => !isEnabled)
  if (plugins.length === 0) return null
  return (
    <div className="row skill-list-footer small">
      <Button variant="link" onPress={() => openPluginsDialog(plugins)}>
        {t('plugins.off', { count: plugins.length })}
      </Button>
    </div>
  )
}
