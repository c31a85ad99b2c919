# The checks' pages, as cases of a string switch.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(cases "")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM check)
  file(READ ${page} text)
  string(APPEND cases ".Case(\"${check}\", R\"page(${text})page\")\n")
endforeach()
file(CONFIGURE OUTPUT Pages.inc CONTENT "@cases@" @ONLY)

find_library(HIP_TIDY_CLANG_TIDY_LIBRARY clangTidy
  PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)

# The fuzzers link these without the rest.
set(parsers driver/Shard.cpp report/BaselineFile.cpp)
add_library(HipTidyParsers STATIC ${parsers})
target_include_directories(HipTidyParsers PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(HipTidyParsers PUBLIC HipTidyCore)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  *.cpp driver/*.cpp report/*.cpp)
list(REMOVE_ITEM sources ${parsers})
add_executable(hip-tidy ${sources})
target_include_directories(hip-tidy PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(hip-tidy PRIVATE
  HIP_TIDY_VERSION="${PROJECT_VERSION}"
  HIP_TIDY_CLANG_PATH="${LLVM_TOOLS_BINARY_DIR}/clang++"
  HIP_TIDY_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
# Of clang-tidy's library only the options and NOLINT are used. Dropping the
# rest spares linking all of its modules.
target_link_libraries(hip-tidy PRIVATE
  ${HIP_TIDY_CLANG_TIDY_LIBRARY} HipTidyLower HipTidyParsers)
target_link_options(hip-tidy PRIVATE LINKER:--gc-sections)
