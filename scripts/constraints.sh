#!/usr/bin/env bash
# Writes constraints.txt: the newest versions that pyproject.toml allows, for every Python and
# system that we support. `make constraints` runs it, with uv on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
pythons=(3.11 3.12 3.13 3.14)
systems=({x86_64,aarch64}-{manylinux_2_28,apple-darwin} x86_64-pc-windows-msvc)
export MACOSX_DEPLOYMENT_TARGET=14.0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

python -c 'import tomllib
print(*tomllib.load(open("pyproject.toml", "rb"))["build-system"]["requires"], sep="\n")' >"$work/build.txt"

# Later versions have no wheel for an Intel Mac, or for macOS 14. The other systems get them.
cat >"$work/macs.txt" <<END
cryptography<49; sys_platform == 'darwin'
cryptography>=49; sys_platform != 'darwin'
opencv-python-headless<5.1; sys_platform == 'darwin'
opencv-python-headless>=5.1; sys_platform != 'darwin'
END

resolve() {
    uv pip compile --quiet --no-header --no-annotate \
        --all-extras pyproject.toml "$work/build.txt" "$@"
}

resolve --universal --python-version "${pythons[0]}" --constraints "$work/macs.txt" >"$work/pins.txt"

# A version without a wheel for some Python or system would have to be compiled there.
for python in "${pythons[@]}"; do
    for system in "${systems[@]}"; do
        resolve --python-version "$python" --python-platform "$system" \
            --only-binary :all: --constraints "$work/pins.txt" >/dev/null
    done
done

echo '# The versions that `make` installs. `make constraints` writes this file.' |
    cat - "$work/pins.txt" >constraints.txt
