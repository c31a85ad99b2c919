# Puts the headers of Clang and of the C and C++ libraries beside the binary, for
# packages that must work on a machine with no compiler.
option(HIP_TIDY_BUNDLE_TOOLCHAIN "Bundle Clang's, libstdc++'s and glibc's headers" OFF)
if(NOT HIP_TIDY_BUNDLE_TOOLCHAIN)
  return()
endif()

# bundle_headers(HEADER DESTINATION): copies the directory in which the compiler
# finds HEADER.
function(bundle_headers header destination)
  foreach(directory IN LISTS CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
    if(EXISTS ${directory}/${header})
      file(COPY ${directory}/ DESTINATION ${HIP_TIDY_DATA_DIR}/toolchain/${destination})
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "The compiler has no <${header}> to bundle")
endfunction()

bundle_headers(cstddef c++)
bundle_headers(bits/c++config.h c++)
bundle_headers(features.h usr/include)

# One by one, since omp.h may be a link that leads out of the directory.
set(resources ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR})
file(GLOB_RECURSE headers RELATIVE ${resources} ${resources}/include/*)
foreach(header IN LISTS headers)
  if(EXISTS ${resources}/${header})
    configure_file(${resources}/${header} ${HIP_TIDY_DATA_DIR}/toolchain/clang/${header} COPYONLY)
  endif()
endforeach()
