#!/usr/bin/env bash
# Installs what is missing on a Debian machine for each purpose given: build, test, lint or packaging.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=${SHXLATE_TOOLS:-$HOME/.cache/shxlate-tools}

packages() {
  local missing=() sudo=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  echo "Installing ${missing[*]}"
  "${sudo[@]}" apt-get -o DPkg::Lock::Timeout=300 update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -o DPkg::Lock::Timeout=300 install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

node_modules() {
  command -v npm >/dev/null || packages nodejs npm
  local resolve_all='for (const name in require("./package.json").devDependencies)
    if (!require.resolve.paths(name).some((folder) => fs.existsSync(`${folder}/${name}`))) process.exit(1)'
  node -e "$resolve_all" || npm ci --ignore-scripts --no-audit --no-fund
}

naga() {
  [ ! -x "$tools/bin/naga" ] || return 0
  # Debian 12's plain cargo is too old for naga.
  command -v cargo >/dev/null || packages cargo-web
  echo "Building naga"
  CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --debug --locked --root "$tools" naga-cli@30.0.1
}

wine_prefix() {
  [ ! -d "$tools/wine" ] || return 0
  export WINEPREFIX=$tools/wine.partial WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml='
  DISPLAY='' /usr/lib/wine/wine64 wineboot -i 2>/dev/null
  /usr/lib/wine/wineserver64 -w
  mv "$WINEPREFIX" "$tools/wine"
}

# Debian has no Jansson for Windows or WebAssembly, so those builds compile its source package.
jansson_source() {
  [ ! -d "$tools/jansson" ] || return 0
  local work=$tools/jansson.partial
  mkdir -p "$work/lists/partial" "$work/parts" "$work/source"
  local apt=(apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Dir::Etc::sourcelist="$work/sources.list"
    -o Dir::Etc::sourceparts="$work/parts" -o Dir::State::lists="$work/lists" -o Dir::Cache="$work")
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' 'Component: main' | sort -u >"$work/sources.list"
  (cd "$work" && "${apt[@]}" update && "${apt[@]}" source --download-only jansson)
  tar -xf "$work"/jansson_*.orig.tar.gz -C "$work/source" --strip-components 1
  mv "$work/source" "$tools/jansson"
  rm -r "$work"
}

for purpose in "$@"; do
  case $purpose in
  build) packages gcc libc6-dev musl-tools make re2c lemon libjansson-dev libstb-dev pkg-config libegl-dev libgl-dev ;;
  test)
    mkdir -p "$tools"
    packages chromium libvulkan1 libegl1 libgl1 libgl1-mesa-dri glslang-tools spirv-tools spirv-cross clang \
      wine64 gcc-mingw-w64-x86-64-win32 xvfb
    node_modules
    naga
    wine_prefix
    ;;
  lint)
    packages clang clang-format clang-tidy libclang-rt-dev mingw-w64-common
    node_modules
    ;;
  packaging)
    packages g++ cmake ninja-build valgrind emscripten gcc-mingw-w64-x86-64-win32 wine64 git zsh fish
    node_modules
    jansson_source
    wine_prefix
    ;;
  *) echo "usage: $0 build|test|lint|packaging..." >&2 && exit 2 ;;
  esac
done
