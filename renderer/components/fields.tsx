import { Check, ChevronDown, Search } from 'lucide-react'
import type { ReactNode, Ref } from 'react'
import * as Aria from 'react-aria-components'
import './fields.css'

interface LabelProps {
  label: string
  /** Hides the label visually. Screen readers still announce it. */
  hideLabel?: boolean
}

function FieldLabel({ label, hideLabel }: LabelProps) {
  const element = <Aria.Label className="field-label">{label}</Aria.Label>
  return hideLabel ? <Aria.VisuallyHidden>{element}</Aria.VisuallyHidden> : element
}

export interface TextFieldProps extends LabelProps, Omit<Aria.TextFieldProps, 'children' | 'className'> {
  hint?: ReactNode
  error?: string
  placeholder?: string
  /** If set, renders an auto-growing text area with this minimum number of lines. */
  rows?: number
}

export function TextField({ label, hideLabel, hint, error, placeholder, rows, ...props }: TextFieldProps) {
  return (
    <Aria.TextField {...props} className="field" isInvalid={Boolean(error)} validationBehavior="aria">
      <FieldLabel label={label} hideLabel={hideLabel} />
      {rows ? (
        <Aria.TextArea className="input" placeholder={placeholder} style={{ minHeight: `calc(${rows}lh + 12px)` }} />
      ) : (
        <Aria.Input className="input" placeholder={placeholder} />
      )}
      {hint && (
        <Aria.Text slot="description" className="small muted">
          {hint}
        </Aria.Text>
      )}
      <Aria.FieldError className="small field-error">{error}</Aria.FieldError>
    </Aria.TextField>
  )
}

interface SearchFieldProps {
  label: string
  /** Omit `value` and `onChange` inside an `Autocomplete`, which supplies them. */
  value?: string
  onChange?(value: string): void
  autoFocus?: boolean
  ref?: Ref<HTMLInputElement>
}

export function SearchField({ label, ref, ...props }: SearchFieldProps) {
  return (
    <Aria.SearchField {...props} aria-label={label} className="search-field">
      <Search aria-hidden />
      <Aria.Input ref={ref} className="input" placeholder={label} />
    </Aria.SearchField>
  )
}

export interface ChoiceProps<Value extends string> extends LabelProps {
  options: readonly { value: Value; label: string }[]
  value: Value
  onChange(value: Value): void
  isDisabled?: boolean
}

export function Select<Value extends string>({
  label,
  hideLabel,
  options,
  value,
  onChange,
  isDisabled,
}: ChoiceProps<Value>) {
  return (
    <Aria.Select className="field" value={value} onChange={(key) => onChange(key as Value)} isDisabled={isDisabled}>
      <FieldLabel label={label} hideLabel={hideLabel} />
      <Aria.Button className="input select-button">
        <Aria.SelectValue className="truncate grow">{({ selectedText }) => selectedText}</Aria.SelectValue>
        <ChevronDown aria-hidden />
      </Aria.Button>
      <Aria.Popover className="popover" offset={4}>
        <Aria.ListBox>
          {options.map((option) => (
            <Aria.ListBoxItem key={option.value} id={option.value} textValue={option.label} className="popover-item">
              <span className="grow">{option.label}</span>
              {option.value === value && <Check aria-hidden />}
            </Aria.ListBoxItem>
          ))}
        </Aria.ListBox>
      </Aria.Popover>
    </Aria.Select>
  )
}

/** A control for two to four options, all visible at once. `label` is exposed only to screen readers. */
export function SegmentedControl<Value extends string>({
  label,
  options,
  value,
  onChange,
  isDisabled,
}: ChoiceProps<Value>) {
  return (
    <Aria.ToggleButtonGroup
      className="segmented"
      aria-label={label}
      isDisabled={isDisabled}
      disallowEmptySelection
      selectedKeys={[value]}
      onSelectionChange={(keys) => onChange([...keys][0] as Value)}
    >
      {options.map((option) => (
        <Aria.ToggleButton key={option.value} id={option.value}>
          {option.label}
        </Aria.ToggleButton>
      ))}
    </Aria.ToggleButtonGroup>
  )
}

interface ToggleProps {
  isSelected: boolean
  onChange(isSelected: boolean): void
  isDisabled?: boolean
  children?: ReactNode
  'aria-label'?: string
}

export function Checkbox({ children, ...props }: ToggleProps) {
  return (
    <Aria.Checkbox {...props} className="toggle">
      <span className="checkbox-box">{props.isSelected && <Check aria-hidden />}</span>
      {children}
    </Aria.Checkbox>
  )
}

export function Switch({ children, ...props }: ToggleProps) {
  return (
    <Aria.Switch {...props} className="toggle">
      <span className="switch-track" />
      {children}
    </Aria.Switch>
  )
}
