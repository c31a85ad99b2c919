# Stand-ins for CUDA's headers, which map its names to HIP's as hipify would.
# The regular names are derived from the bundled HIP headers; the others are in
# share/cuda/cuda_runtime.h.
set(cuda_dir ${HIP_TIDY_DATA_DIR}/cuda)

set(names "")
foreach(header ${HIP_TIDY_HIP_INCLUDE_DIR}/hip/hip_runtime_api.h
               ${HIP_TIDY_HIP_INCLUDE_DIR}/hip/driver_types.h
               ${HIP_TIDY_HIP_INCLUDE_DIR}/hip/texture_types.h
               ${HIP_TIDY_HIP_INCLUDE_DIR}/hip/surface_types.h
               ${PROJECT_SOURCE_DIR}/share/overlay/hip/hip_runtime_api.h)
  file(READ ${header} text)
  string(REGEX MATCHALL "hip[A-Z][A-Za-z0-9_]*" found "${text}")
  list(APPEND names ${found})
endforeach()
list(REMOVE_DUPLICATES names)
set(macros "")
foreach(name IN LISTS names)
  string(REGEX REPLACE "^hip" "cuda" cuda ${name})
  string(APPEND macros "#define ${cuda} ${name}\n")
  if(name MATCHES "^hipDeviceAttribute(.+)")
    string(APPEND macros "#define cudaDevAttr${CMAKE_MATCH_1} ${name}\n")
  elseif(name MATCHES "^hip((Ctx|Module|Mem|Device|Stream|Event).*)")
    string(APPEND macros "#define cu${CMAKE_MATCH_1} ${name}\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT ${cuda_dir}/hip_tidy_cuda_names.h CONTENT "@macros@" @ONLY)

# cuda_header(NAME [LINE...]): a header that adds the lines to the runtime's.
function(cuda_header name)
  list(JOIN ARGN "\n" lines)
  file(CONFIGURE OUTPUT ${cuda_dir}/${name} @ONLY
    CONTENT "#pragma once\n#include <cuda_runtime.h>\n@lines@\n")
endfunction()
foreach(name cuda.h cuda_runtime_api.h cuda_profiler_api.h
             device_launch_parameters.h)
  cuda_header(${name})
endforeach()
cuda_header(cooperative_groups.h "#include <hip/hip_cooperative_groups.h>")
cuda_header(cuda_fp16.h "#include <hip/hip_fp16.h>")
cuda_header(cuda_bf16.h "#include <hip/hip_bf16.h>"
  "#define __nv_bfloat16 __hip_bfloat16" "#define nv_bfloat16 __hip_bfloat16"
  "#define __nv_bfloat162 __hip_bfloat162" "#define nv_bfloat162 __hip_bfloat162")
cuda_header(cub/cub.cuh "#include <hipcub/hipcub.hpp>" "#define cub hipcub")
cuda_header(nccl.h "#include <rccl/rccl.h>")
