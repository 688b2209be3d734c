#!/usr/bin/env bash
# Turns what PyInstaller left in dist/ into this system's download.
set -euo pipefail
cd "$(dirname "$0")/.."

case $(uname) in
  Linux)
    cp packaging/{learnarium.desktop,add-to-menu.sh} dist/Learnarium/
    tar -C dist -c Learnarium | xz --x86 --lzma2=preset=9 --threads=0 > dist/Learnarium-linux.tar.xz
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
