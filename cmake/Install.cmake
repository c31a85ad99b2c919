# `cmake --install`, and the Debian package that `cpack` makes. The layout is
# fixed, as in the build directory: the command finds its data from its own place.
include(CMakePackageConfigHelpers)

set_target_properties(hip-tidy HipTidy PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS hip-tidy HipTidy EXPORT HipTidyTargets
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(PROGRAMS packaging/hip-tidy-launcher DESTINATION bin)
install(DIRECTORY ${HIP_TIDY_DATA_DIR} DESTINATION share USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs/ DESTINATION share/doc/hip-tidy)
install(DIRECTORY packaging/slurm DESTINATION share/doc/hip-tidy USE_SOURCE_PERMISSIONS)
install(FILES packaging/hip-tidy.1 DESTINATION share/man/man1)
install(FILES packaging/completion.bash
  DESTINATION share/bash-completion/completions RENAME hip-tidy)

write_basic_package_version_file(HipTidyConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(EXPORT HipTidyTargets NAMESPACE HipTidy:: DESTINATION lib/cmake/HipTidy)
install(FILES packaging/HipTidyConfig.cmake
  ${PROJECT_BINARY_DIR}/HipTidyConfigVersion.cmake DESTINATION lib/cmake/HipTidy)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The hip-tidy maintainers")
set(CPACK_PACKAGE_DESCRIPTION
  "Finds launch, stream and graph capture mistakes, with no ROCm and no GPU.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps overlooks libLLVM, and parsing needs Clang's own headers and
# those of the C++ library.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm${LLVM_VERSION_MAJOR}, \
libclang-common-${LLVM_VERSION_MAJOR}-dev, libstdc++-12-dev | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS clang-tidy-${LLVM_VERSION_MAJOR})
include(CPack)
