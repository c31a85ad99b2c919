hip_tidy_library(HipTidyHip hip)
hip_tidy_library(HipTidyIr ir)
hip_tidy_library(HipTidyLower lower USES_CLANG DEPENDS HipTidyHip HipTidyIr)
hip_tidy_library(HipTidyLink link DEPENDS HipTidyIr)
hip_tidy_library(HipTidyDomain domain DEPENDS HipTidyIr)
hip_tidy_library(HipTidyEngine engine DEPENDS HipTidyDomain HipTidyHip)
hip_tidy_library(HipTidyDiagnostics diagnostics DEPENDS HipTidyEngine)
hip_tidy_library(HipTidyAnalyses analyses DEPENDS HipTidyDiagnostics)
hip_tidy_library(HipTidyRules rules DEPENDS HipTidyAnalyses)
# The whole analysis of lowered code, which needs LLVM but not Clang.
hip_tidy_library(HipTidyCore run DEPENDS HipTidyRules HipTidyLink)

# clang-tidy's own symbols come from the executable that loads the module.
add_library(HipTidy MODULE tidy/Module.cpp)
target_link_libraries(HipTidy PRIVATE HipTidyLower HipTidyCore)
