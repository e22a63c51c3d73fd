import fs from 'node:fs'
import path from 'node:path'
import type { Configuration } from 'electron-builder'
import { getUpdateFeedUrl, type ReleaseConfig } from '../electron/app/releases.ts'
import manifest from '../package.json' with { type: 'json' }
import { NOTICES_FILE } from './notices.ts'

const createLauncherResource = (name: string) => ({ from: `build/launchers/${name}`, to: `bin/${name}` })

function parseReleaseUrl({ SKILLDESK_RELEASE_URL: releaseUrl }: NodeJS.ProcessEnv): string | undefined {
  if (!releaseUrl) return undefined
  if (!URL.canParse(releaseUrl) || !releaseUrl.startsWith('https://')) {
    throw new Error('SKILLDESK_RELEASE_URL must be an https address, as updates are fetched from it.')
  }
  return releaseUrl.replace(/\/$/, '')
}

/** URLs, names and certificates all come from the environment variables in `env`. docs/releasing.md lists them. */
export function createBuilderConfiguration(env: NodeJS.ProcessEnv): Configuration {
  const url = parseReleaseUrl(env)
  const isSigned = Boolean(env.CSC_LINK || env.CSC_NAME)
  const releases: ReleaseConfig | undefined = url ? { url, isSigned } : undefined
  return {
    appId: manifest.desktopName,
    copyright: /^Copyright.*/m.exec(fs.readFileSync('LICENSE', 'utf8'))?.[0],
    artifactName: '${name}-${version}-${os}-${arch}.${ext}',
    directories: { output: 'release' },
    icon: 'build/icons/1024x1024.png',
    files: ['dist', `!dist/${NOTICES_FILE}`],
    extraResources: [
      { from: `dist/${NOTICES_FILE}`, to: NOTICES_FILE },
      { from: 'LICENSE', to: 'LICENSE.txt' },
    ],
    extraMetadata: { releases, homepage: url },
    // `null` prevents electron-builder from inferring a URL from the Git remote.
    publish: releases ? { provider: 'generic', url: getUpdateFeedUrl(releases) } : null,
    // All dependencies are bundled. Returning false makes electron-builder skip node_modules.
    beforeBuild: async () => false,
    electronLanguages: ['en-US', 'zh-CN'],
    electronFuses: {
      // The CLI and the MCP server require it.
      runAsNode: true,
      enableNodeOptionsEnvironmentVariable: false,
      enableNodeCliInspectArguments: false,
      enableEmbeddedAsarIntegrityValidation: true,
      onlyLoadAppFromAsar: true,
      grantFileProtocolExtraPrivileges: false,
      // The app has no cookies, and this fuse would make macOS prompt for Keychain access at launch.
      enableCookieEncryption: false,
      // Setting fuses invalidates Electron's signature, and pull request builds are not re-signed.
      resetAdHocDarwinSignature: true,
    },
    // When `electronDist` is a directory, Electron's default app is not removed.
    afterExtract: ({ appOutDir }) => fs.rmSync(path.join(appOutDir, 'resources/default_app.asar'), { force: true }),
    fileAssociations: {
      ext: 'skill',
      name: 'Agent Skill',
      description: 'Agent Skill',
      mimeType: 'application/x-agent-skill',
      role: 'Viewer',
    },
    mac: {
      target: ['dmg', 'zip'].map((target) => ({ target: target as 'dmg' | 'zip', arch: ['arm64', 'x64'] })),
      // Required from Electron 44.
      minimumSystemVersion: '13.0',
      category: 'public.app-category.productivity',
      // macOS reports an unsigned downloaded app as damaged, so sign ad hoc. The hardened runtime requires a real
      // signature.
      ...(isSigned ? { forceCodeSigning: true } : { identity: '-', hardenedRuntime: false, notarize: false }),
      entitlements: 'build/entitlements.plist',
      entitlementsInherit: 'build/entitlements.plist',
      extraResources: [createLauncherResource('skilldesk')],
    },
    win: { target: 'nsis', extraResources: [createLauncherResource('skilldesk.cmd')] },
    nsis: { oneClick: true, perMachine: false, packElevateHelper: false, installerLanguages: ['en_US', 'zh_CN'] },
    linux: {
      target: ['AppImage', 'tar.gz', ...(url && env.SKILLDESK_MAINTAINER ? ['deb'] : [])],
      icon: 'build/icons',
      category: 'Utility',
      maintainer: env.SKILLDESK_MAINTAINER,
      syncDesktopName: true,
      extraResources: [createLauncherResource('skilldesk')],
    },
    // The default arguments always disable the sandbox. Without them, it is disabled only where the OS does not support
    // it.
    appImage: { executableArgs: [] },
  }
}
