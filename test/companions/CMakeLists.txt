# scripts/lib/runtimes.sh unpacks AMD's runtimes here.
set(deps ${PROJECT_SOURCE_DIR}/.deps)
if(DEFINED ENV{HIP_TIDY_DEPS_DIR})
  set(deps $ENV{HIP_TIDY_DEPS_DIR})
endif()
set(HIP_TIDY_AMD_RUNTIMES ${deps}/amd)

if(EXISTS ${HIP_TIDY_AMD_RUNTIMES}/common)
  add_subdirectory(simulator)
endif()

add_executable(dump-api tools/DumpApi.cpp)
target_link_libraries(dump-api PRIVATE HipTidyHip)
set_target_properties(dump-api PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# lit builds the harness for each back end. This target is never built: it puts
# the sources into the compile database, for clang-tidy.
file(GLOB harness ${PROJECT_SOURCE_DIR}/share/companions/support/*.cpp)
add_library(CompanionHarness OBJECT EXCLUDE_FROM_ALL ${harness})
target_compile_options(CompanionHarness PRIVATE
  -xhip --cuda-host-only -nogpulib --rocm-path=${HIP_TIDY_HIP_INCLUDE_DIR}/..)
target_include_directories(CompanionHarness SYSTEM PRIVATE ${HIP_TIDY_HIP_INCLUDE_DIR})

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
