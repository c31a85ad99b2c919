#!/bin/bash
# Usage: idioms.sh SOURCE [FLAG...]    Checks the cases of idioms.h in SOURCE.
set -euo pipefail
source=$1
shift
run() { hip-tidy --no-cache "${@:2}" "$source" -- -std=c++20 "${flags[@]}" "-DMOST=$1"; }
flags=("$@")

run 65535 --fail-on-undecided
reported=$({ run 100000 || true; } | sed -n 's/^[^:]*:\([0-9]*\):[0-9]*: warning: .*/\1/p' | sort -nu)
# The cases below an #if need C++20.
last=$([[ $* == *c++17* ]] && echo '/^#if/q' || echo '')
diff <(sed "$last" "$source" | grep -n '^\(CASE\|OWNED\)(' | cut -d: -f1) - <<<"$reported"
