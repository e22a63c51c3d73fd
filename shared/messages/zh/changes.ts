import type { changes as english } from '../en/changes.ts'
import type { Translation } from '../message.ts'

export const changes: Translation<typeof english> = {}
