import { getHostEnvironment } from '../platform/host-environment.ts'
import { Logger } from '../platform/logger.ts'

const logger = new Logger(getHostEnvironment().dataDir)

export const logMainProcessError = (error: unknown) => logger.logError('main-process', error)
