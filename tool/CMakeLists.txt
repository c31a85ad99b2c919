# The checks' pages, as cases of a string switch.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(cases "")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM check)
  file(READ ${page} text)
  # The language server links to this copy, which lies where it is installed.
  configure_file(${page} ${PROJECT_BINARY_DIR}/share/doc/hip-tidy/checks/${check}.md COPYONLY)
  string(APPEND cases ".Case(\"${check}\", R\"page(${text})page\")\n")
endforeach()
file(CONFIGURE OUTPUT Pages.inc CONTENT "@cases@" @ONLY)

find_library(HIP_TIDY_CLANG_TIDY_LIBRARY clangTidy
  PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)

# Each folder may include only those that it depends on here.
hip_tidy_library(HipTidySupport support DEPENDS HipTidyIr)
hip_tidy_library(HipTidyText text USES_CLANG DEPENDS HipTidySupport HipTidyDiagnostics HipTidyModels)
hip_tidy_library(HipTidyCommands flags USES_CLANG
  DEPENDS HipTidyText HipTidyCore ${HIP_TIDY_CLANG_TIDY_LIBRARY})
hip_tidy_library(HipTidyProject project USES_CLANG DEPENDS HipTidyComments HipTidyCommands)
hip_tidy_library(HipTidyCache cache USES_CLANG DEPENDS HipTidySupport)
hip_tidy_library(HipTidyFrontend frontend USES_CLANG
  DEPENDS HipTidyProject HipTidyCache HipTidyLower)
hip_tidy_library(HipTidyRun run DEPENDS HipTidyFrontend)
hip_tidy_library(HipTidyReport report USES_CLANG DEPENDS HipTidyRun)
hip_tidy_library(HipTidyDiff diff DEPENDS HipTidyReport)
hip_tidy_library(HipTidyCompanions companions DEPENDS HipTidySupport HipTidyDiagnostics)

target_compile_definitions(HipTidyProject PRIVATE
  HIP_TIDY_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang++"
  HIP_TIDY_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
target_compile_definitions(HipTidyReport PUBLIC HIP_TIDY_VERSION="${PROJECT_VERSION}")
target_include_directories(HipTidyReport PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_executable(hip-tidy main.cpp CommandLine.cpp)
target_include_directories(hip-tidy PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(hip-tidy PRIVATE HipTidyDiff HipTidyCompanions)
if(TARGET LLVMSupportLSP)
  hip_tidy_library(HipTidyLsp lsp USES_CLANG DEPENDS HipTidyReport)
  target_compile_definitions(HipTidyLsp INTERFACE HIP_TIDY_HAS_LSP)
  target_link_libraries(hip-tidy PRIVATE HipTidyLsp)
endif()
# Of clang-tidy's library only the options and NOLINT are used. Dropping the
# rest spares linking all of its modules.
target_link_options(hip-tidy PRIVATE LINKER:--gc-sections)
