/** The `releases` field that packaging adds to the app's package.json when a release URL is configured. */
export interface ReleaseConfig {
  /** The URL of the latest release's page. */
  readonly url: string
  /** macOS allows self-update only for a code-signed app. */
  readonly isSigned: boolean
}

/** The base URL of a release's assets, in GitHub's layout. */
export const getUpdateFeedUrl = ({ url }: ReleaseConfig) => `${url}/download`
