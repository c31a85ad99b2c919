# scripts/lib/runtimes.sh unpacks AMD's runtimes here.
set(deps ${PROJECT_SOURCE_DIR}/.deps)
if(DEFINED ENV{HIP_TIDY_DEPS_DIR})
  set(deps $ENV{HIP_TIDY_DEPS_DIR})
endif()
set(HIP_TIDY_AMD_RUNTIMES ${deps}/amd)

if(EXISTS ${HIP_TIDY_AMD_RUNTIMES}/common)
  add_subdirectory(simulator)
endif()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
