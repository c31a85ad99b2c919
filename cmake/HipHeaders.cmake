# Puts real HIP headers and their licence beside the binary, for machines that
# have no ROCm.
find_path(HIP_TIDY_HIP_INCLUDE_DIR hip/hip_runtime_api.h
  HINTS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES include REQUIRED
  DOC "Directory that holds the hip/ headers to bundle")
find_file(HIP_TIDY_HIP_LICENCE NAMES LICENSE.md LICENSE.txt copyright
  PATHS ${HIP_TIDY_HIP_INCLUDE_DIR}/../share/doc
  PATH_SUFFIXES hip libamdhip64-dev NO_DEFAULT_PATH REQUIRED
  DOC "Licence of the bundled HIP headers")

file(COPY ${HIP_TIDY_HIP_INCLUDE_DIR}/hip DESTINATION ${HIP_TIDY_DATA_DIR}/include)
configure_file(${HIP_TIDY_HIP_LICENCE} ${HIP_TIDY_DATA_DIR}/include/LICENSE COPYONLY)
