import { SegmentedControl, Switch } from '../components/fields.tsx'
import { Page, Section } from '../components/layout.tsx'
import { invokeRequest } from '../ipc-client.ts'
import { StorageSection } from '../history/storage-section.tsx'
import { useLibrary } from '../library.ts'
import { ModelsSection } from '../llm/models-section.tsx'
import { BackupSection } from '../backup/backup-section.tsx'
import { McpSetupSection } from '../mcp-setup/mcp-setup-section.tsx'
import { useT } from '../translate.ts'
import { ConversationsSection } from '../usage/conversation-consent.tsx'
import { DirectoriesSection } from './directories-section.tsx'
import { ChatAppPicker } from '../chat-apps/chat-app-picker.tsx'

export function SettingsScreen() {
  const t = useT()
  const settings = useLibrary((view) => view.settings)
  const { language, theme } = settings
  return (
    <Page title={t('screen.settings')}>
      <Section title={t('settings.general')}>
        <div className="rows">
          <div className="row">
            <span className="grow">{t('settings.language')}</span>
            <SegmentedControl
              label={t('settings.language')}
              options={(['system', 'en', 'zh'] as const).map((value) => ({
                value,
                label: t(`settings.language.${value}`),
              }))}
              value={language}
              onChange={(language) => void invokeRequest('setPreferences', { language })}
            />
          </div>
          <div className="row">
            <span className="grow">{t('settings.theme')}</span>
            <SegmentedControl
              label={t('settings.theme')}
              options={(['system', 'light', 'dark'] as const).map((value) => ({
                value,
                label: t(`settings.theme.${value}`),
              }))}
              value={theme}
              onChange={(theme) => void invokeRequest('setPreferences', { theme })}
            />
          </div>
          {(['systemNotices', 'showExamples'] as const).map((name) => (
            <div key={name} className="row">
              <div className="grow">
                {t(`settings.${name}`)}
                <p className="small muted">{t(`settings.${name}Hint`)}</p>
              </div>
              <Switch
                aria-label={t(`settings.${name}`)}
                isSelected={settings[name]}
                onChange={(isEnabled) => void invokeRequest('setPreferences', { [name]: isEnabled })}
              />
            </div>
          ))}
        </div>
      </Section>
      <Section title={t('chat.whichApps')} subtitle={t('chat.whichAppsHint')}>
        <div className="card">
          <ChatAppPicker />
        </div>
      </Section>
      <DirectoriesSection />
      <ConversationsSection />
      <ModelsSection />
      <BackupSection />
      <McpSetupSection />
      <StorageSection />
    </Page>
  )
}
