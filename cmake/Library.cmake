# hip_tidy_library(NAME FOLDER [USES_CLANG] [DEPENDS library...])
#
# Makes a static library of the sources in FOLDER. Its include path is a link to
# that folder alone, so an #include of a folder that it does not depend on fails.
function(hip_tidy_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 ARG USES_CLANG "" DEPENDS)
  cmake_path(ABSOLUTE_PATH folder OUTPUT_VARIABLE source)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
  set(visible ${PROJECT_BINARY_DIR}/include/${name})
  cmake_path(GET relative PARENT_PATH parent)
  file(MAKE_DIRECTORY ${visible}/${parent})
  file(CREATE_LINK ${source} ${visible}/${relative} SYMBOLIC)

  file(GLOB sources CONFIGURE_DEPENDS ${source}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${visible})
  target_link_libraries(${name} PUBLIC ${ARG_DEPENDS} HipTidyFlags LLVM)
  if(ARG_USES_CLANG)
    target_link_libraries(${name} PUBLIC ${HIP_TIDY_CLANG_LIBRARY})
  elseif(HIP_TIDY_ASSERTIONS)
    # Clang's classes have more members with assertions on, so code that uses
    # them must be compiled as the library was.
    target_compile_options(${name} PRIVATE -UNDEBUG)
  endif()
endfunction()
