cmake_minimum_required(VERSION 3.20)
project(hip-tidy VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Static analyser for the host side of HIP programs")

option(HIP_TIDY_WERROR "Treat compiler warnings as errors" OFF)
option(HIP_TIDY_ASSERTIONS "Check invariants at run time" OFF)
option(HIP_TIDY_TESTS "Build the tests" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# What the command reads at run time: all of share/, and generated headers.
set(HIP_TIDY_DATA_DIR ${PROJECT_BINARY_DIR}/share/hip-tidy)
file(GLOB_RECURSE data CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/share share/*)
list(FILTER data EXCLUDE REGEX __pycache__)
foreach(file IN LISTS data)
  configure_file(share/${file} ${HIP_TIDY_DATA_DIR}/${file} COPYONLY)
endforeach()

include(cmake/Llvm.cmake)
include(cmake/Library.cmake)
include(cmake/HipHeaders.cmake)
include(cmake/CudaNames.cmake)
include(cmake/ToolchainHeaders.cmake)

# What every target of ours compiles with.
add_library(HipTidyFlags INTERFACE)
target_include_directories(HipTidyFlags SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(HipTidyFlags INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers
  $<$<BOOL:${HIP_TIDY_WERROR}>:-Werror>
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)

add_subdirectory(checks)
add_subdirectory(tool)
include(cmake/Install.cmake)
if(HIP_TIDY_TESTS)
  add_subdirectory(test)
endif()
