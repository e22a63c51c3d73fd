import fs from 'node:fs'
import { getCallSites } from 'node:util'
import * as fc from 'fast-check'
import { hasCapability, requireCapabilities } from './capabilities.ts'

// A fixed seed keeps failures reproducible. Set SEED to explore other inputs.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 20270102) })

// A test whose own fixture needs a link is skipped where none can exist. The product's calls still reach the system.
for (const [functionName, capability] of [
  ['symlinkSync', 'symlinks'],
  ['linkSync', 'hardLinks'],
]) {
  if (hasCapability(capability) || fs[functionName].name === 'createLinkOrSkip') continue
  const createLink = fs[functionName]
  fs[functionName] = function createLinkOrSkip(...args) {
    if (/[\\/]test[\\/]/.test(getCallSites(2)[1].scriptName)) requireCapabilities(capability)
    return createLink(...args)
  }
}
