/** The delay between SIGTERM and SIGKILL for an agent that runs commands. */
export const GRACE_PERIOD_MS = 5000
