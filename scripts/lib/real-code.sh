# shellcheck shell=bash
# Gets the real projects that hip-tidy is measured on. Source setup.sh first.

real=$(realpath -m "${HIP_TIDY_REAL_CODE_DIR:-${deps:?}/real-code}")
real_projects=(ggml rocsolver rocsparse rocfft)
more_projects=(magma-rocm pytorch-{cluster,scatter,sparse} rccl rocalution rocblas)
real_headers=(libamdhip64-dev
  lib{rocprim,hipcub,rocthrust,rocblas,hipblas,hipblas-common,hipsparse,rocsparse,fmt}-dev/sid)

# Sets HIP_TIDY to the absolute path of the binary to measure: the one that it
# names already, or else a fresh build.
select_hip_tidy() {
  local path
  if [[ ! ${HIP_TIDY:-} ]]; then
    build_targets hip-tidy
    HIP_TIDY=${build:?}/bin/hip-tidy
  fi
  if ! path=$(type -P "$HIP_TIDY"); then
    echo "error: HIP_TIDY names '$HIP_TIDY', which is not a program" >&2
    return 2
  fi
  HIP_TIDY=$(realpath "$path")
  export HIP_TIDY
}

# place_real_code TREE NAME [PACKAGE VERSION]...: moves a complete tree to
# $real/NAME and records what it was made from.
place_real_code() {
  local tree=$1 name=$2
  shift 2
  touch "$real/versions"
  printf '%s %s\n' "$@" | sort -u -k1,1 -o "$real/versions" - "$real/versions"
  mv "$tree" "$real/$name"
}

fetch_real_project() {
  local project=$1 tarballs version
  echo "Fetching $project" >&2
  # Only the upstream tarball: Debian's patches are not the project's code.
  newest_apt source --download-only --tar-only "$project/sid" >&2
  tarballs=("$project"_*.orig.tar.{gz,xz,bz2,zst})
  mapfile -t tarballs < <(ls -d "${tarballs[@]}" 2>/dev/null)
  if ((${#tarballs[@]} != 1)); then
    echo "error: Debian gave no upstream tarball for $project" >&2
    return 2
  fi
  version=${tarballs[0]#*_}
  mkdir "$project"
  tar -xf "${tarballs[0]}" -C "$project" --strip-components=1
  place_real_code "$project" "$project" "$project" "${version%.orig.tar.*}"
}

fetch_real_headers() {
  local archive versions=()
  echo "Fetching ${real_headers[*]}" >&2
  newest_apt -oDir::Etc::Preferences="$deps/apt/newest" download "${real_headers[@]}" >&2
  for archive in *.deb; do
    dpkg -x "$archive" headers
    versions+=("$(dpkg-deb -f "$archive" Package)" "$(dpkg-deb -f "$archive" Version)")
  done
  place_real_code headers headers "${versions[@]}"
}

# Makes fetch_real_code get all eleven projects.
want_more_projects() {
  real_projects+=("${more_projects[@]}")
}

# Makes sure that $real holds each project, and the headers that they include
# in headers/usr/include. $real/versions lists what was fetched.
fetch_real_code() (
  local name missing=()
  for name in "${real_projects[@]}" headers; do
    [[ -d $real/$name ]] || missing+=("$name")
  done
  ((${#missing[@]})) || return 0

  # An apt state of its own, since nothing else needs the index of sources.
  install_packages xz-utils
  mkdir -p "$real"
  deps=$(mktemp -d "$real/.download.XXXXXX")
  trap 'rm -rf "$deps"' EXIT
  cd "$deps" || return
  newest_apt_updated='' update_newest_apt
  sed -i '/ sid /{p;s/^deb /deb-src /}' apt/sources.list
  newest_apt update >&2

  for name in "${missing[@]}"; do
    if [[ $name == headers ]]; then fetch_real_headers; else fetch_real_project "$name"; fi
  done
)
