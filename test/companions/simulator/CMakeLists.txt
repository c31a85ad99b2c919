# Builds the stand-in HSA library for the runtimes in HIP_TIDY_AMD_RUNTIMES.

# The entry points that any of them imports.
file(GLOB runtimes ${HIP_TIDY_AMD_RUNTIMES}/hip-*/usr/lib/*/libamdhip64.so)
execute_process(COMMAND ${CMAKE_NM} --dynamic --undefined-only ${runtimes}
  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "hsa_[a-z0-9_]+" imports "${symbols}")
list(REMOVE_DUPLICATES imports)
list(TRANSFORM imports REPLACE ".+" "IMPORT(\\0)\n")
string(JOIN "" imports ${imports})
file(CONFIGURE OUTPUT Imports.inc CONTENT "${imports}")

add_library(SimulatedHsa SHARED
  Agents.cpp Copies.cpp Loader.cpp Memory.cpp Missing.cpp Queues.cpp Signals.cpp)
target_link_libraries(SimulatedHsa PRIVATE HipTidyFlags)
target_include_directories(SimulatedHsa PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(SimulatedHsa SYSTEM PRIVATE
  ${HIP_TIDY_AMD_RUNTIMES}/common/usr/include ${CMAKE_CURRENT_BINARY_DIR})
target_link_options(SimulatedHsa PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
set_target_properties(SimulatedHsa PROPERTIES OUTPUT_NAME hsa-runtime64 SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# This directory is then all that a test needs to be told.
file(CREATE_LINK ${HIP_TIDY_AMD_RUNTIMES} ${CMAKE_CURRENT_BINARY_DIR}/runtimes SYMBOLIC)
