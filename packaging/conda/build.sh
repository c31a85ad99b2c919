#!/usr/bin/env bash
# The conda recipe's build. rattler-build sets PREFIX and BUILD_PREFIX.
set -euo pipefail

cmake -B build -G Ninja -DCMAKE_C_COMPILER="$BUILD_PREFIX/bin/clang" \
  -DCMAKE_CXX_COMPILER="$BUILD_PREFIX/bin/clang++" \
  -DCMAKE_{EXE,MODULE,SHARED}_LINKER_FLAGS=-fuse-ld=lld \
  -DCMAKE_PREFIX_PATH="$PREFIX" -DLLVM_DIR="$PREFIX/lib/cmake/llvm" \
  -DHIP_TIDY_HIP_INCLUDE_DIR="$HIP_TIDY_HIP_INCLUDE_DIR" -DHIP_TIDY_BUNDLE_TOOLCHAIN=ON
cmake --build build --parallel "$CPU_COUNT"
cmake --install build --strip --prefix "$PREFIX" >/dev/null

# The licences of the bundled headers. conda-forge's packages lack the GNU texts.
licences=$PREFIX/share/doc/hip-tidy/licences
mkdir -p "$licences"
cp -r "$(jq -r .extracted_package_dir "$PREFIX"/conda-meta/libclang-cpp[0-9]*.json)/info/licenses/." \
  "$licences/llvm"
install -Dm644 -t "$licences/libstdc++" /usr/share/common-licenses/GPL-3 \
  "$PREFIX/share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION"
install -Dm644 -t "$licences/glibc" /usr/share/common-licenses/LGPL-2.1
install -Dm644 -t "$licences/linux" /usr/share/common-licenses/GPL-2
