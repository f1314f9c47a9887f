# Sourced by the project's scripts, from the top of the checkout.
# macOS has bash 3.2, where an empty array is an error under `set -u`, so no script has one.

# Installs those of the named Debian packages that are missing. Without apt it does nothing, and
# CMake finds the libraries or fetches them.
need_packages() {
  command -v apt-get >/dev/null || return 0
  local package missing='' as_root=''
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=" $package"
  done
  [[ -n $missing ]] || return 0
  ((EUID == 0)) || as_root=sudo
  echo "Installing$missing with ${as_root:+sudo }apt-get"
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends $missing >/dev/null
}

demo_packages=(pkg-config libenet-dev libsdl2-dev libimgui-dev fonts-font-awesome fonts-dejavu-core
  libbox2d-dev)

# Whether apt has Chromium itself. Ubuntu's is only a snap, and has no chromium-driver beside it.
apt_has_chromium() { apt-cache show chromium-driver >/dev/null 2>&1; }

need_build_tools() {
  need_packages g++ cmake ninja-build ccache nlohmann-json3-dev libfmt-dev libcli11-dev libcsv-dev \
    catch2 "$@"
}

conda_cache=$HOME/.cache/windup

# need_conda NAME PACKAGE...: installs them from conda-forge into that folder of the cache, unless
# that has been done. Fails without micromamba.
need_conda() {
  local prefix=$conda_cache/$1
  shift
  [[ ! -f $prefix/.complete ]] || return 0
  command -v micromamba >/dev/null || return 1
  echo "Installing $* from conda-forge into $prefix"
  rm -rf "$prefix"
  micromamba create -q -y -p "$prefix" -c conda-forge "$@" >/dev/null && touch "$prefix/.complete"
}

# Fails if neither apt nor conda-forge has EnTT, which only a benchmark and an example use.
need_entt() {
  if apt-cache show libentt-dev >/dev/null 2>&1; then
    need_packages libentt-dev
  else
    need_conda entt --no-deps entt
  fi
}

# configure FOLDER [CMAKE_OPTION...]. A folder that exists keeps its generator.
configure() {
  local folder=$1
  shift
  if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then
    set -- -G Ninja "$@"
  fi
  cmake -S . -B "$folder" --log-level=NOTICE "$@" >/dev/null
}

# In few files, since each spends most of its time on the headers.
configure_sanitized() {
  need_packages clang libclang-rt-dev
  configure build/sanitized -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None \
    -DWINDUP_WERROR=ON -DWINDUP_SANITIZE=ON -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=11
}

cores=$(getconf _NPROCESSORS_ONLN)
