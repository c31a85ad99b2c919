// The notation in which the rows of the API table are written. Evidence names
// files and functions under hipamd/src of AMD's CLR. A "run" is one of that
// release over the simulated device, which test/companions/tools repeats.

#ifndef HIP_TIDY_CHECKS_HIP_ROWS_H
#define HIP_TIDY_CHECKS_HIP_ROWS_H

#include "checks/hip/Api.h"

namespace hiptidy::hip::rows {

using enum Effect::Kind;

/// A list of effects. Lists are joined with +.
struct Effects {
  std::vector<Effect> List;

  /// The same effects, in some releases only.
  Effects in(Releases Versions) const;
  Effects shownBy(llvm::StringRef Evidence) const;
  Effects alsoOnNvidia() const;
  Effects operator+(const Effects &More) const;
};

struct Table {
  std::vector<Entry> Entries;

  /// Adds a row for each name.
  void add(std::initializer_list<llvm::StringRef> Names, const Effects &Does);
};

inline constexpr llvm::StringLiteral Unsupported =
                                         "hipErrorStreamCaptureUnsupported",
                                     Implicit = "hipErrorStreamCaptureImplicit",
                                     InvalidHandle = "hipErrorInvalidHandle";

inline constexpr llvm::StringLiteral RunOnBoth = "runs on 6.4.3 and 7.2.4",
                                     RunOn72 = "a run on 7.2.4";

Effects does(Effect::Kind Does, int On = NoArgument, int With = NoArgument);
Effects creates(Object Handle, int With = NoArgument);
Effects destroys(Object Handle);
/// Enqueues work on the stream that is this argument.
Effects enqueuesOn(int Stream);

Effects reads(int Pointer, Extent Size = {}, Space Where = Space::Any);
Effects writes(int Pointer, Extent Size = {}, Space Where = Space::Any);

/// The call returns \p Error, and a capture goes on.
Effects fails(Ban When, llvm::StringRef Error);
/// The call returns \p Error, and the capture is lost.
Effects invalidates(Ban When, llvm::StringRef Error = Unsupported);
Effects crashes(Ban When);
/// The ban of most calls that allocate or free.
Effects forbiddenByMode();
/// The ban of calls that cannot be captured, and that wait for their stream.
Effects forbiddenOnStream();
/// The ban of calls that change the settings of a device, from 7.0 on.
Effects forbiddenInOwnCapture();

void addDeviceRows(Table &T);
void addStreamRows(Table &T);
void addLaunchRows(Table &T);
void addMemoryRows(Table &T);
void addCopyRows(Table &T);
void addCollectiveRows(Table &T);

} // namespace hiptidy::hip::rows

#endif // HIP_TIDY_CHECKS_HIP_ROWS_H
