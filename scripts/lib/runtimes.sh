# shellcheck shell=bash
# Gets what companions need to run without a GPU. Source setup.sh first.

# Unpacks two releases of AMD's HIP runtime into $deps/amd.
fetch_amd_runtimes() {
  # AMD's code object manager is built against this LLVM, whichever we build for.
  install_packages clang-22 lld-22 clang-tools-22 libclang-rt-22-dev python3 \
    "llvm-${llvm:?}-tools"
  unpack_packages amd/hip-7 libamdhip64-7 libamdhip64-dev
  unpack_packages amd/hip-6 libamdhip64-6/sid libamdhip64-dev/sid
  # Last, because CMake takes it as the sign that all are there. The runtimes
  # need a newer C library than Debian 12's.
  unpack_packages amd/common libamd-comgr3 libhsa-runtime-dev hipcc rocm-device-libs-22 \
    {libc6,libgcc-s1,libnuma1,libstdc++6}/sid
}
