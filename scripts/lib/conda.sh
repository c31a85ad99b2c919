# shellcheck shell=bash
# Programs from conda-forge, which need neither apt nor root.

# Prints the conda client that is at hand, if there is one. HIP_TIDY_CONDA names
# another, or none if it is empty.
conda_client() {
  if [[ -v HIP_TIDY_CONDA ]]; then
    type -P "$HIP_TIDY_CONDA"
  else
    type -P micromamba || type -P conda
  fi
}

# conda_environment DIRECTORY PACKAGE...: creates it, unless that has been done.
conda_environment() {
  local directory=$1 client
  shift
  [[ -e $directory/.complete ]] && return
  if ! client=$(conda_client); then
    echo "error: micromamba or conda is needed, to fetch $*" >&2
    return 2
  fi
  echo "Fetching $* from conda-forge" >&2
  rm -rf "$directory"
  "$client" create -qy -p "$directory" --override-channels -c conda-forge "$@" >&2
  touch "$directory/.complete"
}
