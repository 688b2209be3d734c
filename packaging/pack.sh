#!/usr/bin/env bash
# Turns what PyInstaller left in dist/ into this system's download.
set -euo pipefail
cd "$(dirname "$0")/.."

case $(uname) in
  Linux)
    cp packaging/{learnarium.desktop,add-to-menu.sh} dist/Learnarium/
    # Files of a kind go together, and in one block, so that xz finds what they share.
    (cd dist && find Learnarium -type d && find Learnarium ! -type d | sed -E 's/.*\.(so|pyc|py)(\.[0-9.]+)?$/\1 &/; t; s/^/- /' | sort | cut -d' ' -f2-) |
      tar -C dist -c --no-recursion -T - | xz --x86 --lzma2=preset=9e,dict=128MiB,pb=0 --threads=1 > dist/Learnarium-linux.tar.xz
    ;;
  Darwin)
    mkdir dist/image
    mv dist/Learnarium.app dist/image/
    ln -s /Applications dist/image/Applications
    hdiutil create -volname Learnarium -srcfolder dist/image -format ULMO dist/Learnarium-macos.dmg
    ;;
  *)
    # Git's bash would take the option for a path.
    MSYS_NO_PATHCONV=1 iscc "/DVersion=$(python -c 'import game; print(game.__version__)')" 'packaging\installer.iss'
    ;;
esac
