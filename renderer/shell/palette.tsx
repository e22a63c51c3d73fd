import { useState } from 'react'
import { Autocomplete, Dialog, Header, Menu, MenuItem, MenuSection } from 'react-aria-components'
import { COMMAND_LIST, type CommandId } from '../../shared/commands.ts'
import { formatSkillLabel } from '../../shared/skill/label.ts'
import { showDialog } from '../components/dialog.tsx'
import { SearchField } from '../components/fields.tsx'
import { openSkill } from '../navigation.ts'
import { containsAllWords, parseSearchWords, useSkillSearch } from '../skill-filter.ts'
import { useT } from '../translate.ts'
import { formatShortcut } from './shortcut.ts'
import './palette.css'

const MAX_SKILL_RESULTS = 20

type PaletteSelection = { command: CommandId } | { skillId: string }

function CommandPalette({ onClose }: { onClose(selection?: PaletteSelection): void }) {
  const t = useT()
  const [search, setSearch] = useState('')
  const skills = useSkillSearch(search).slice(0, search ? MAX_SKILL_RESULTS : 0)
  const commands = COMMAND_LIST.filter(
    ([id, { label }]) => id !== 'palette' && containsAllWords(t(label).toLowerCase(), parseSearchWords(search)),
  )
  return (
    <Dialog className="dialog palette" aria-label={t('command.palette')}>
      <Autocomplete inputValue={search} onInputChange={setSearch}>
        <div className="palette-search">
          <SearchField label={t('palette.search')} autoFocus />
        </div>
        <Menu
          className="palette-items"
          renderEmptyState={() => <p className="palette-heading">{t('palette.nothing')}</p>}
        >
          {commands.length > 0 && (
            <MenuSection>
              <Header className="palette-heading">{t('palette.commands')}</Header>
              {commands.map(([command, { label, key }]) => (
                <MenuItem
                  key={command}
                  id={command}
                  className="popover-item"
                  textValue={t(label)}
                  onAction={() => onClose({ command })}
                >
                  <span className="grow">{t(label)}</span>
                  {key && <kbd>{formatShortcut(key)}</kbd>}
                </MenuItem>
              ))}
            </MenuSection>
          )}
          {skills.length > 0 && (
            <MenuSection>
              <Header className="palette-heading">{t('screen.skills')}</Header>
              {skills.map(({ id, name, qualifier, description }) => (
                <MenuItem
                  key={id}
                  id={id}
                  className="popover-item"
                  textValue={name}
                  onAction={() => onClose({ skillId: id })}
                >
                  <strong className="palette-name truncate">{formatSkillLabel({ name, qualifier })}</strong>
                  <span className="grow truncate muted">{description.slice(0, 200)}</span>
                </MenuItem>
              ))}
            </MenuSection>
          )}
        </Menu>
      </Autocomplete>
    </Dialog>
  )
}

export async function showCommandPalette(runCommand: (id: CommandId) => void): Promise<void> {
  const selection = await showDialog<PaletteSelection>((close) => <CommandPalette onClose={close} />, {
    closeOnOutsidePress: true,
  })
  if (selection && 'command' in selection) runCommand(selection.command)
  else if (selection) openSkill(selection.skillId)
}
