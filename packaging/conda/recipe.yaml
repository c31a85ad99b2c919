# Built by scripts/package. conda-forge has no current HIP headers, so
# HIP_TIDY_HIP_INCLUDE_DIR must name those to bundle.
context:
  llvm: "22"
  glibc: "2.28"

package:
  name: hip-tidy
  version: ${{ env.get("HIP_TIDY_VERSION") }}

source:
  path: ../..

build:
  script:
    file: build.sh
    env:
      HIP_TIDY_HIP_INCLUDE_DIR: ${{ env.get("HIP_TIDY_HIP_INCLUDE_DIR") }}
      CMAKE_CXX_COMPILER_LAUNCHER: ${{ env.get("CMAKE_CXX_COMPILER_LAUNCHER", default="") }}
  # The command finds its files from its own place.
  prefix_detection:
    ignore: true

requirements:
  build:
    - clangxx ${{ llvm }}.*
    - lld ${{ llvm }}.*
    - libgcc-devel_linux-64 14.*
    - libstdcxx-devel_linux-64 14.*
    - sysroot_linux-64 ${{ glibc }}.*
    - cmake
    - ninja
    - jq
  host:
    - clangdev ${{ llvm }}.*
    - llvmdev ${{ llvm }}.*
    - zlib
    - zstd
  run:
    - __glibc >=${{ glibc }}
    - libclang-cpp${{ llvm }}.1
    - libllvm${{ llvm }}
    - libgcc >=14
    - libstdcxx >=14

tests:
  - script:
      - hip-tidy examples/batched-scale.hip | grep -F '[hip-grid-unchecked-dimension]'
    files:
      source:
        - examples/batched-scale.hip

about:
  summary: Static analyser for the host side of HIP programs
