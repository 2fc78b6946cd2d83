#!/usr/bin/env bash
# Put today's slicers, Wine, and Python and uv for Windows into .platforms/, for make test-platforms.
# It needs Debian, root or sudo, and micromamba. What is there already is kept.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$PWD/.platforms
as_root=$([ "$(id -u)" = 0 ] || echo sudo)

command -v micromamba >/dev/null ||
  { echo "micromamba is missing. It fetches Python for Windows from conda-forge, so install it first." >&2; exit 1; }
if ! dpkg --status mmdebstrap bubblewrap >/dev/null 2>&1; then
  $as_root apt-get update -qq
  $as_root apt-get install -qq -y --no-install-recommends mmdebstrap bubblewrap >/dev/null
fi
mkdir -p "$folder"

# Debian 13 has PrusaSlicer 2.9, CuraEngine 5 and Wine 10. Of Cura itself, only the profiles are needed.
if [ ! -d "$folder/debian" ]; then
  $as_root rm -rf "$folder/unfinished"
  $as_root mmdebstrap --variant=apt --include=prusa-slicer,cura-engine,wine,wine64,fonts-dejavu-core \
    --customize-hook='chroot "$1" sh -c "cd /tmp && apt-get download cura && dpkg-deb --extract cura_*.deb /opt/cura"' \
    trixie "$folder/unfinished"
  $as_root mv "$folder/unfinished" "$folder/debian"
fi

[ -f "$folder/python/python.exe" ] ||
  micromamba create --yes --quiet --platform win-64 --override-channels --channel conda-forge --prefix "$folder/python" python=3.12

uv pip install --quiet --python-platform windows --constraints requirements.txt --target "$folder/uv" uv
