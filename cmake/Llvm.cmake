# Finds LLVM and the two shared libraries that everything links. Clang's own
# CMake package is not used: it fails unless every Clang tool is installed.
set(HIP_TIDY_LLVM_VERSION 22 CACHE STRING "Major version of LLVM to build for")
find_package(LLVM REQUIRED CONFIG HINTS /usr/lib/llvm-${HIP_TIDY_LLVM_VERSION})
message(STATUS "LLVM ${LLVM_PACKAGE_VERSION}: ${LLVM_INSTALL_PREFIX}")

find_library(HIP_TIDY_CLANG_LIBRARY clang-cpp
  PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)
