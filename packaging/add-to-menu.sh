#!/bin/sh
# Puts the Learnarium in this folder into your applications menu. Run it again if you move the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$HOME/.local/bin" "$data/applications" "$data/icons"
ln -sf "$here/Learnarium" "$HOME/.local/bin/learnarium"
cp -f "$here/_internal/assets/icon.png" "$data/icons/learnarium.png"
cp -f "$here/learnarium.desktop" "$data/applications/"
