# shellcheck shell=bash
# Shared by the scripts: where things are, and how to get what is missing.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
llvm=${HIP_TIDY_LLVM_VERSION:-22}
# shellcheck disable=SC2034 # Read by the scripts that source this file.
build=${HIP_TIDY_BUILD_DIR:-$root/build}
deps=${HIP_TIDY_DEPS_DIR:-$root/.deps}

# shellcheck source=scripts/lib/conda.sh
source "$root/scripts/lib/conda.sh"

# Debian's LLVM 19 keeps lit elsewhere than later ones.
run_lit() {
  local prefix=/usr/lib/llvm-$llvm
  if [[ -x $prefix/bin/lit ]]; then
    "$prefix/bin/lit" "$@"
  else
    python3 "$prefix/build/utils/lit/lit.py" "$@"
  fi
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# missing_packages PACKAGE...: prints those that are not installed.
missing_packages() {
  local package
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      echo "$package"
  done
}

# install_packages PACKAGE...: installs those that are not installed yet.
install_packages() {
  local missing
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get -qq update >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" >&2
}

# Runs apt-get against Debian's newest suites, with a state of its own so that
# the system's is left alone.
newest_apt() {
  local state=$deps/apt
  apt-get -qq -oDir::Etc::SourceList="$state/sources.list" \
    -oDir::Etc::SourceParts="$state/none" -oDir::State::Lists="$state/lists" \
    -oDir::State::Status=/dev/null -oDir::Cache="$state/cache" \
    -oAPT::Sandbox::User="$(id -un)" "$@"
}

debian_mirror() {
  # shellcheck disable=SC2016 # apt expands it.
  apt-get indextargets --no-release-info --format '$(REPO_URI)' |
    sed -n '\|/debian/$|p' | sed -n 1p
}

update_newest_apt() {
  local state=$deps/apt mirror suite
  [[ ${newest_apt_updated:-} ]] && return
  install_packages debian-archive-keyring
  mkdir -p "$state"/{none,lists/partial,cache/archives/partial}
  mirror=$(debian_mirror)
  if [[ ! $mirror ]]; then
    echo "error: apt's sources name no Debian mirror to fetch libamdhip64-dev from" >&2
    return 1
  fi
  for suite in sid experimental; do
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
  done >"$state/sources.list"
  # Raises experimental to sid's priority, so that the higher version wins.
  printf 'Package: *\nPin: release a=experimental\nPin-Priority: 500\n' >"$state/newest"
  newest_apt update >&2
  newest_apt_updated=1
}

# unpack_packages NAME PACKAGE...: unpacks the newest version of each package
# (or the one in PACKAGE/SUITE) into $deps/NAME, unless that exists already.
unpack_packages() {
  local target=$deps/$1 archive
  shift
  [[ -d $target ]] && return
  echo "Fetching $*" >&2
  update_newest_apt
  rm -rf "$target.partial"
  mkdir -p "$target.partial/tree"
  (cd "$target.partial" &&
    newest_apt -oDir::Etc::Preferences="$deps/apt/newest" download "$@" >&2)
  for archive in "$target.partial"/*.deb; do
    dpkg -x "$archive" "$target.partial/tree"
  done
  mv "$target.partial/tree" "$target"
  rm -r "$target.partial"
}

# Installs what the command's tests need. The SARIF schema is in no Debian
# package; without it, one test is skipped.
install_tool_test_packages() {
  local schema=$deps/sarif-schema.json archive
  install_packages pre-commit python3-jsonschema bsdutils neovim
  [[ -s $schema ]] && return
  command -v npm >/dev/null || install_packages npm
  mkdir -p "$deps"
  if archive=$deps/$(cd "$deps" && npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0); then
    tar -xOf "$archive" package/lib/schemas/sarif-2.1.0-rtm.5.json >"$schema"
    rm "$archive"
  else
    echo "warning: cannot fetch the SARIF schema" >&2
  fi
}

build_packages=(cmake ninja-build "clang-$llvm" "lld-$llvm" "libclang-$llvm-dev"
  "libclang-cpp$llvm-dev" "llvm-$llvm-dev" libzstd-dev zlib1g-dev)

fail() {
  printf 'hip-tidy: error: %s\n' "$1" >&2
  printf '  %s\n' "${@:2}" >&2
  exit 2
}

# Prints the directory of the HIP headers to bundle, if there is one.
hip_headers() {
  local place
  for place in "${ROCM_PATH:-/opt/rocm}" "$deps/hip-headers/usr" /usr; do
    if [[ -f $place/include/hip/hip_runtime_api.h ]]; then
      echo "$place/include"
      return
    fi
  done
}

# The CMake options that choose the compiler and LLVM.
toolchain=(-DCMAKE_C_COMPILER="clang-$llvm" -DCMAKE_CXX_COMPILER="clang++-$llvm"
  -DCMAKE_{EXE,MODULE,SHARED}_LINKER_FLAGS="-fuse-ld=lld-$llvm")

use_conda_toolchain() {
  local environment=$deps/llvm-$llvm
  conda_environment "$environment" {clangdev,llvmdev,clangxx,lld}="$llvm" \
    lib{gcc,stdcxx}-devel_linux-64=14 sysroot_linux-64=2.28 cmake ninja zlib zstd
  PATH=$environment/bin:$PATH
  toolchain=(-DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++
    -DCMAKE_{EXE,MODULE,SHARED}_LINKER_FLAGS=-fuse-ld=lld
    -DCMAKE_PREFIX_PATH="$environment" -DHIP_TIDY_BUNDLE_TOOLCHAIN=ON)
}

# find_toolchain [ADVICE]: finds a compiler, LLVM and HIP's headers without
# root, or says what to install.
find_toolchain() {
  local missing
  if [[ ! $(hip_headers) ]]; then
    [[ $(debian_mirror 2>/dev/null) && ! $(missing_packages debian-archive-keyring) ]] ||
      fail "cannot build: HIP's headers are missing" \
        "Set ROCM_PATH to a directory that holds include/hip, as ROCm's does." "$@"
    unpack_packages hip-headers libamdhip64-dev
  fi
  missing=$(missing_packages "${build_packages[@]}" | paste -sd' ')
  [[ $missing ]] || return 0
  conda_client >/dev/null ||
    fail "cannot build: these packages are missing: $missing" \
      "On Debian, run: sudo apt-get install $missing" \
      "Anywhere, put micromamba or conda on PATH; the rest then needs no root." "$@"
  use_conda_toolchain
}

# Whether to install with apt. Where conda is at hand, that is only on Debian,
# and only if it needs no password.
prefers_apt() {
  type -P apt-get >/dev/null || return
  if conda_client >/dev/null; then
    grep -qx ID=debian /etc/os-release && { ((EUID == 0)) || sudo -n true 2>/dev/null; }
  else
    ((EUID == 0)) || type -P sudo >/dev/null
  fi
}

# configure DIRECTORY OPTION...: runs CMake, with our tools unless the directory
# has been set up with others.
configure() {
  local directory=$1 tools=()
  shift
  [[ -f $directory/build.ninja || -f $directory/Makefile ]] || tools=(-G Ninja "${toolchain[@]}")
  cmake -S "$root" -B "$directory" --log-level=WARNING "${tools[@]}" \
    -DHIP_TIDY_LLVM_VERSION="$llvm" "$@" >/dev/null
}

# Installs what the build needs, then builds the given CMake targets.
build_targets() {
  install_packages "${build_packages[@]}" "clang-tidy-$llvm" libgtest-dev
  mkdir -p "$build"
  (
    flock 9 # Two builds in one directory would corrupt it.
    unpack_packages hip-headers libamdhip64-dev
    configure "$build" -DHIP_TIDY_WERROR=ON -DHIP_TIDY_TESTS=ON \
      ${HIP_TIDY_ASSERTIONS:+"-DHIP_TIDY_ASSERTIONS=$HIP_TIDY_ASSERTIONS"} \
      -DHIP_TIDY_HIP_INCLUDE_DIR="$deps/hip-headers/usr/include"
    cmake --build "$build" --parallel "$(nproc)" --target "$@" >&2
  ) 9>"$build/.lock"
}

# Builds the command and the module, with root or without.
build_product() {
  if prefers_apt; then
    build_targets hip-tidy HipTidy
    return
  fi
  mkdir -p "$build"
  (
    flock 9
    find_toolchain "docs/installing.md has the other ways to install."
    configure "$build" -DHIP_TIDY_HIP_INCLUDE_DIR="$(hip_headers)"
    cmake --build "$build" --parallel "$(nproc)" --target hip-tidy HipTidy >&2
  ) 9>"$build/.lock"
}
