// Finds the valid name that a user most likely meant.

#ifndef HIP_TIDY_CHECKS_HIP_SPELLING_H
#define HIP_TIDY_CHECKS_HIP_SPELLING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <string>

namespace hiptidy {

/// Receives what is doubtful in a setting that can still be used.
using WarningHandler = llvm::function_ref<void(const llvm::Twine &)>;
inline void ignoreWarning(const llvm::Twine &) {}

/// The edit distance, not counting case, hyphens and underscores.
unsigned spellingDistance(llvm::StringRef A, llvm::StringRef B);

/// The first of the \p Valid names that are nearest to \p Written.
llvm::StringRef nearestName(llvm::StringRef Written,
                            llvm::ArrayRef<llvm::StringRef> Valid);

/// The end of a message: "; did you mean 'NAME'?".
std::string didYouMean(llvm::StringRef Name);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_HIP_SPELLING_H
