import { ChevronDown } from 'lucide-react'
import * as Aria from 'react-aria-components'
import '../components/fields.css'
import './models.css'

const MAX_VISIBLE_SUGGESTIONS = 200

interface SuggestFieldProps {
  label: string
  value: string
  onChange(value: string): void
  suggestions: readonly string[]
  hint?: string
  placeholder?: string
  autoFocus?: boolean
  onFocus?(): void
}

/** A combo box that accepts any text and lists the `suggestions` that contain it. */
export function SuggestField({ label, value, onChange, suggestions, hint, placeholder, ...props }: SuggestFieldProps) {
  const filterText = suggestions.includes(value) ? '' : value.trim().toLowerCase()
  const items = suggestions
    .filter((text) => text.toLowerCase().includes(filterText))
    .slice(0, MAX_VISIBLE_SUGGESTIONS)
    .map((id) => ({ id }))
  return (
    <Aria.ComboBox
      {...props}
      className="field"
      allowsCustomValue
      items={items}
      inputValue={value}
      onInputChange={onChange}
    >
      <Aria.Label className="field-label">{label}</Aria.Label>
      <Aria.Group className="suggest-field">
        <Aria.Input className="input" placeholder={placeholder} spellCheck={false} />
        {suggestions.length > 0 && (
          <Aria.Button>
            <ChevronDown aria-hidden />
          </Aria.Button>
        )}
      </Aria.Group>
      {hint && (
        <Aria.Text slot="description" className="small muted">
          {hint}
        </Aria.Text>
      )}
      <Aria.Popover className="popover" offset={4}>
        <Aria.ListBox<{ id: string }>>
          {({ id }) => <Aria.ListBoxItem className="popover-item">{id}</Aria.ListBoxItem>}
        </Aria.ListBox>
      </Aria.Popover>
    </Aria.ComboBox>
  )
}
