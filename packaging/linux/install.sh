#!/bin/sh
# Adds this folder's BayesRank to your applications menu, and opens .bayesrank files with it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}

mkdir -p "$share/applications" "$share/mime/packages" "$share/icons/hicolor/scalable/apps"
{
    grep -v '^Exec=' "$here/bayesrank.desktop"
    printf 'Exec="%s/BayesRank" %%f\n' "$here"
} >"$share/applications/bayesrank.desktop"
cp "$here/bayesrank.xml" "$share/mime/packages/"
cp "$here/bayesrank.svg" "$share/icons/hicolor/scalable/apps/"
if command -v update-mime-database >/dev/null; then update-mime-database "$share/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$share/applications"; fi
echo "BayesRank is in your applications menu. Run this again if you move the folder."
