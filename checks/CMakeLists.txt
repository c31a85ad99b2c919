# The analysis proper, which needs LLVM's support library but not Clang.
file(GLOB core CONFIGURE_DEPENDS
  hip/*.cpp ir/*.cpp link/*.cpp domain/*.cpp engine/*.cpp rules/*.cpp)
add_library(HipTidyCore STATIC ${core})
target_link_libraries(HipTidyCore PUBLIC HipTidyFlags LLVM)

file(GLOB lower CONFIGURE_DEPENDS lower/*.cpp)
add_library(HipTidyLower STATIC ${lower})
target_link_libraries(HipTidyLower PUBLIC HipTidyCore ${HIP_TIDY_CLANG_LIBRARY})

# clang-tidy's own symbols come from the executable that loads the module.
add_library(HipTidy MODULE tidy/Module.cpp)
target_link_libraries(HipTidy PRIVATE HipTidyLower)
