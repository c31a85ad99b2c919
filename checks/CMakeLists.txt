hip_tidy_library(HipTidyHip hip)
hip_tidy_library(HipTidyIr ir)
hip_tidy_library(HipTidyModels models DEPENDS HipTidyHip HipTidyIr)
hip_tidy_library(HipTidyLower lower USES_CLANG DEPENDS HipTidyModels)
hip_tidy_library(HipTidyLink link DEPENDS HipTidyIr)
hip_tidy_library(HipTidyDomain domain DEPENDS HipTidyIr)
hip_tidy_library(HipTidyEngine engine DEPENDS HipTidyDomain HipTidyHip)
hip_tidy_library(HipTidyDiagnostics diagnostics DEPENDS HipTidyEngine)
hip_tidy_library(HipTidyComments comments USES_CLANG DEPENDS HipTidyDiagnostics)
hip_tidy_library(HipTidyAnalyses analyses DEPENDS HipTidyDiagnostics)
hip_tidy_library(HipTidyRules rules DEPENDS HipTidyAnalyses)
# The whole analysis of lowered code, which needs LLVM but not Clang.
hip_tidy_library(HipTidyCore run DEPENDS HipTidyRules HipTidyLink HipTidyModels)

# The bundled models are compiled in, so that the module has them too.
file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/share/models/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${models})
set(texts "")
foreach(model IN LISTS models)
  cmake_path(GET model FILENAME name)
  file(READ ${model} text)
  string(APPEND texts "{\"${name}\", R\"model(${text})model\"},\n")
endforeach()
file(CONFIGURE OUTPUT BundledModels.inc CONTENT "@texts@" @ONLY)
target_include_directories(HipTidyModels PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# clang-tidy's own symbols come from the executable that loads the module.
add_library(HipTidy MODULE tidy/Module.cpp)
target_link_libraries(HipTidy PRIVATE HipTidyLower HipTidyComments HipTidyCore)
