#include "checks/hip/Libraries.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace hiptidy::hip {

LibraryEffect findLibraryEffect(StringRef Function) {
  if (!Function.consume_front("hipblas") && !Function.consume_front("rocblas_"))
    return LibraryEffect::None;
  if (Function == "SetStream" || Function == "set_stream")
    return LibraryEffect::SetStream;
  // A routine is named by its element type and its name in BLAS. rocBLAS
  // launches through ROCBLAS_LAUNCH_KERNEL, on the handle's get_stream().
  static const Regex Routine(
      "^i?[sdczh]{0,2}(gemm|gemv|gbmv|ger|hemm|hemv|her|symm|symv|syr|trmm|"
      "trmv|trsm|trsv|axpy|scal|swap|copy|dot|nrm2|asum|amax|amin|rot)",
      Regex::IgnoreCase);
  return Routine.match(Function) ? LibraryEffect::Launch : LibraryEffect::None;
}

} // namespace hiptidy::hip
