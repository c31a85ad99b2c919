option(HIP_TIDY_LIBFUZZER "Drive the fuzz targets with libFuzzer" OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_executable(fuzz-bytes Targets.cpp)
target_include_directories(fuzz-bytes PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fuzz-bytes PRIVATE HipTidyReport)
if(HIP_TIDY_LIBFUZZER)
  target_link_options(fuzz-bytes PRIVATE -fsanitize=fuzzer)
else()
  target_sources(fuzz-bytes PRIVATE SeededMain.cpp)
endif()

add_executable(fuzz-source Source.cpp)
target_include_directories(fuzz-source PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(fuzz-source PRIVATE HipTidyLower HipTidyCore)
target_compile_definitions(fuzz-source PRIVATE
  HIP_TIDY_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
