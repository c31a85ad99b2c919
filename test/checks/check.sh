#!/usr/bin/env bash
# check.sh TEST SCRATCH CHECKS [--prefixes=A,B | --silent] [--both] [KEY=VALUE...]
#
# Runs hip-tidy on TEST with the given check options, and matches its findings
# with FileCheck. A warning that the test does not expect fails it. With --both,
# stock clang-tidy must say the same, word for word.
set -euo pipefail
test=$1 scratch=$2 checks=$3
shift 3
prefixes=CHECK both=false silent=false options=""
for argument; do
  case $argument in
  --prefixes=*) prefixes=${argument#*=} ;;
  --both) both=true ;;
  --silent) silent=true ;;
  *) options+="${argument%%=*}: '${argument#*=}', " ;;
  esac
done

rm -rf "$scratch"
mkdir -p "$scratch"
cd "$scratch"
cp "$test" test.hip
printf "Checks: '-*,%s'\nCheckOptions: {%s}\n" "$checks" "$options" >.clang-tidy
flags=(-std=c++20 -I "$(dirname "$0")/Inputs")
diagnostics() { sed -nE 's/^(.*\/)?([^ \/]+:[0-9]+:[0-9]+: (warning|note): )/\2/p'; }

status=0
hip-tidy test.hip -- "${flags[@]}" >output || status=$?
diagnostics <output >standalone
if $silent; then
  diff /dev/null standalone
  ((status == 0))
else
  FileCheck "$test" --input-file=standalone --check-prefixes="$prefixes" \
    --implicit-check-not=warning:
  ((status == 1))
fi

if $both; then
  data=$HIP_TIDY_BUILD_DIR/share/hip-tidy
  clang-tidy -load "$HIP_TIDY_BUILD_DIR/lib/libHipTidy.so" --quiet test.hip -- \
    "${flags[@]}" -w -x hip --cuda-host-only -nogpulib --rocm-path="$data" \
    --hip-version=7.2 -I "$data/overlay" -isystem "$data/include" |
    diagnostics | diff standalone -
fi
