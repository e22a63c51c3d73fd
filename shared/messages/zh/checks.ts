import type { checks as english } from '../en/checks.ts'
import type { Translation } from '../message.ts'

export const checks: Translation<typeof english> = {}
