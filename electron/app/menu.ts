import { app, Menu, type MenuItemConstructorOptions, type WebContents } from 'electron'
import { COMMANDS, type Command, type CommandId } from '../../shared/commands.ts'
import { loadTranslator } from '../../shared/messages/load-translator.ts'
import { getLanguageForLocale, type Language, type MessageId } from '../../shared/messages/message.ts'
import type { Translate } from '../../shared/messages/translator.ts'
import { emitToRenderer } from './events.ts'
import { appUpdateService } from './updates.ts'

type MenuItemOptions = MenuItemConstructorOptions
type Role = NonNullable<MenuItemOptions['role']>
type TranslatedRole = { [R in Role]: `menu.${R}` extends MessageId ? R : never }[Role]

const SEPARATOR: MenuItemOptions = { type: 'separator' }
const isMac = process.platform === 'darwin'

let t: Translate

const createRoleItems = (...names: TranslatedRole[]) =>
  names.map((role): MenuItemOptions => ({ role, label: t(`menu.${role}`) }))

const createCommandItems = (...ids: CommandId[]) =>
  ids.map((id): MenuItemOptions => {
    const { label, key }: Command = COMMANDS[id]
    // The renderer handles the accelerators, so that an editor can intercept one such as Ctrl+F.
    return {
      label: t(label),
      accelerator: key && `CmdOrCtrl+${key}`,
      registerAccelerator: false,
      click: () => emitToRenderer('commandInvoked', id),
    }
  })

export async function installApplicationMenu(language: Language): Promise<void> {
  t = await loadTranslator(language)
  const aboutItems: MenuItemOptions[] = [
    ...createRoleItems('about'),
    ...(appUpdateService
      ? [{ id: 'appUpdate', label: t('appUpdate.menu'), click: () => void appUpdateService?.checkOnRequest(t) }]
      : []),
  ]
  const appMenu = [
    ...aboutItems,
    SEPARATOR,
    ...createCommandItems('settings'),
    SEPARATOR,
    ...createRoleItems('hide', 'hideOthers'),
    SEPARATOR,
    ...createRoleItems('quit'),
  ]
  const exitItems = isMac
    ? createRoleItems('close')
    : [...createCommandItems('settings'), SEPARATOR, ...createRoleItems('quit')]
  const screenItems = createCommandItems('inbox', 'skills', 'map', 'tests', 'agents', 'deleted')
  const menus: MenuItemOptions[] = [
    ...(isMac ? [{ label: 'Skill Desk', submenu: appMenu }] : []),
    {
      label: t('menu.file'),
      submenu: [
        ...createCommandItems('newSkill', 'addSkills', 'checkUpdates'),
        SEPARATOR,
        ...createCommandItems('addProject', 'addDirectory'),
        SEPARATOR,
        ...createCommandItems('saveReport', 'backUp', 'restoreBackup'),
        SEPARATOR,
        ...exitItems,
      ],
    },
    {
      label: t('menu.edit'),
      submenu: [
        ...createRoleItems('undo', 'redo'),
        SEPARATOR,
        ...createRoleItems('cut', 'copy', 'paste', 'selectAll'),
        SEPARATOR,
        ...createCommandItems('find', 'fixAll'),
      ],
    },
    {
      label: t('menu.view'),
      submenu: [
        ...createCommandItems('palette'),
        SEPARATOR,
        ...screenItems,
        SEPARATOR,
        ...createRoleItems('zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen'),
      ],
    },
    ...(isMac
      ? [{ role: 'window', label: t('menu.window'), submenu: createRoleItems('minimize') } satisfies MenuItemOptions]
      : []),
    {
      role: 'help',
      label: t('menu.help'),
      submenu: [
        ...createCommandItems('copyDiagnostics', 'showDataDirectory'),
        ...(isMac ? [] : [SEPARATOR, ...aboutItems]),
      ],
    },
  ]
  Menu.setApplicationMenu(Menu.buildFromTemplate(menus))
  // The update check runs here because its dialogs need the user's language.
  appUpdateService?.checkAtLaunch(t)
}

export async function showTextContextMenu(webContents: WebContents, isEditable: boolean): Promise<void> {
  // The cached view is interactive before the settings are loaded, so `t` may be unset.
  t ??= await loadTranslator(getLanguageForLocale(app.getPreferredSystemLanguages()[0] ?? 'en'))
  const items = isEditable ? createRoleItems('cut', 'copy', 'paste', 'selectAll') : createRoleItems('copy')
  Menu.buildFromTemplate(items).popup({ frame: webContents.mainFrame })
}
