import { Radio, RadioGroup } from 'react-aria-components'
import type { ChoiceProps } from './fields.tsx'
import './choices.css'

/**
 * Radio buttons, for options whose labels are too long for `SegmentedControl`. `label` is exposed only to screen
 * readers.
 */
export function RadioList<Value extends string>({ label, options, value, onChange }: ChoiceProps<Value>) {
  return (
    <RadioGroup
      className="stack tight"
      aria-label={label}
      value={value}
      onChange={(selectedValue) => onChange(selectedValue as Value)}
    >
      {options.map((option) => (
        <Radio key={option.value} value={option.value} className="choice">
          {option.label}
        </Radio>
      ))}
    </RadioGroup>
  )
}
