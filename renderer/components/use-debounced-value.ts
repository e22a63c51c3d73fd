import { useEffect, useState } from 'react'

const DEBOUNCE_MS = 250

/** Returns `value` once it has been unchanged for `DEBOUNCE_MS`, and the previous value until then. */
export function useDebouncedValue<Value>(value: Value): Value {
  const [debouncedValue, setDebouncedValue] = useState(value)
  useEffect(() => {
    const timer = setTimeout(() => setDebouncedValue(value), DEBOUNCE_MS)
    return () => clearTimeout(timer)
  }, [value])
  return debouncedValue
}
