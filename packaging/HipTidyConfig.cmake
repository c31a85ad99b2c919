# hip_tidy_add_target(NAME [PATHS path...] [OPTIONS option...] [FLAGS flag...])
#
# Adds a target that runs hip-tidy on the paths, by default on the current
# source directory. It fails on findings.
#
# The imported targets are HipTidy::hip-tidy, the command, and HipTidy::HipTidy,
# the clang-tidy module.
include("${CMAKE_CURRENT_LIST_DIR}/HipTidyTargets.cmake")

function(hip_tidy_add_target name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "PATHS;OPTIONS;FLAGS")
  if(ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "hip_tidy_add_target: unexpected ${ARG_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT ARG_PATHS)
    set(ARG_PATHS .)
  endif()
  if(CMAKE_EXPORT_COMPILE_COMMANDS)
    list(APPEND ARG_OPTIONS -p "${CMAKE_BINARY_DIR}")
  endif()
  add_custom_target(${name}
    COMMAND HipTidy::hip-tidy ${ARG_OPTIONS} ${ARG_PATHS} -- ${ARG_FLAGS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
endfunction()
