#!/usr/bin/env bash
# Installs one of a release's files as a user would, and runs the smoke test on it. Meant for a throwaway machine.
set -euo pipefail
file=$1
folder=$(mktemp -d)

case $file in
  *.tgz)
    SKILLDESK_NPM_SOURCE=$file exec npm run test:package -- npm.spec
    ;;
  *.tar.gz)
    tar -xzf "$file" -C "$folder" --strip-components=1
    app=$folder
    ;;
  *.AppImage)
    chmod +x "$file"
    (cd "$folder" && "$file" --appimage-extract > /dev/null)
    app=$folder/squashfs-root
    ;;
  *.deb)
    sudo apt-get install -y "$file"
    grep -q 'application/x-agent-skill' /usr/share/applications/skill-desk.desktop
    app='/opt/Skill Desk'
    ;;
  *.dmg)
    hdiutil attach "$file" -nobrowse -mountpoint "$folder"
    app='/Applications/Skill Desk.app'
    ditto "$folder/Skill Desk.app" "$app"
    ;;
  *.zip)
    ditto -x -k "$file" "$folder"
    app="$folder/Skill Desk.app"
    ;;
  *.exe)
    # Git's shell would take the flag for a path.
    MSYS_NO_PATHCONV=1 "$file" /S
    app="$LOCALAPPDATA\\Programs\\skill-desk"
    ;;
  *)
    echo "Not an installer: $file" >&2
    exit 1
    ;;
esac

if [[ $app == *.app ]]; then codesign --verify --deep --strict "$app"; fi
SKILLDESK_INSTALLED=$app npm run test:package -- installed.spec
