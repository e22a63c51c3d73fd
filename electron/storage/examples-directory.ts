import path from 'node:path'
import type { HostEnvironment } from '../platform/host-environment.ts'

export const getExamplesDirectory = (host: HostEnvironment) => path.join(host.dataDir, 'examples')
