// What the host analysis reads from device code.

#ifndef HIP_TIDY_CHECKS_LOWER_KERNELS_H
#define HIP_TIDY_CHECKS_LOWER_KERNELS_H

#include "checks/lower/Lower.h"
#include "clang/AST/Expr.h"

namespace hiptidy::lower {

/// A member of a built-in variable, such as blockIdx.y.
struct Coordinate {
  enum Variable : uint8_t { ThreadIdx, BlockIdx, BlockDim, GridDim };
  Variable Of;
  unsigned Axis;

  bool operator==(const Coordinate &) const = default;
};
std::optional<Coordinate> coordinate(const clang::Stmt *S);

/// Reads a kernel's attributes.
ir::Kernel describeKernel(const clang::FunctionDecl *D);
/// Returns whether all of the body was read, and it uses the size of the grid.
bool readKernelBody(const clang::FunctionDecl *D, Instantiator Instantiate,
                    ir::Kernel &Facts);

/// Whether a kernel is shown to process the same items with any number of
/// blocks on \p Axis, because all that it does is in grid-stride loops.
bool isGridStrideKernel(const clang::FunctionDecl *D, unsigned Axis,
                        Instantiator Instantiate);

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_KERNELS_H
