// The HIP and RCCL calls, other than launches, that the analysis understands.

#ifndef HIP_TIDY_CHECKS_HIP_API_H
#define HIP_TIDY_CHECKS_HIP_API_H

#include "checks/hip/LaunchForms.h"
#include "checks/hip/Target.h"
#include <cstdint>

namespace hiptidy::hip {

/// What a call does to the state that the engine follows.
enum class Effect {
  None,
  GetDevice,
  SetDevice,
  /// Makes a context current, and with it a device that is not known.
  SetContext,
  /// Gives, in argument 0, a handle that belongs to the current device.
  Create,
  /// Gives, in argument 0, something that stands for argument 1.
  Derive,
  GetStreamDevice,
  /// Gives, in argument 0, the property that Entry::Property names.
  Query,
  QueryAttribute,
  QueryBlockSize,
  BeginCapture,
  EndCapture,
  QueryCapture,
  RecordEvent,
  WaitEvent,
  /// Puts work on its stream, which a capture records.
  Enqueue,
  ExchangeCaptureMode,
  /// RCCL: a call that waits for the other ranks, unless it is in a group.
  Collective,
  CreateCommunicators,
  BeginGroup,
  EndGroup,
};

/// The work that the host waits for in a call.
enum class Wait {
  None,
  /// That of every stream of the current device.
  Device,
  /// That of the current device's null stream, and so of its blocking streams.
  NullStream,
  Stream,
  Event,
};

/// When a call fails because a capture is open.
enum class Ban {
  None,
  /// When the modes of the thread and of the capture say so.
  ByMode,
  /// During any capture in the process.
  Always,
  /// On a stream or event that is part of a capture.
  OnCaptured,
  /// Both of the above, but never by mode on the null stream.
  OnCapturedOrByMode,
};

struct Entry {
  llvm::StringRef Name;
  Effect Does = Effect::None;
  /// Argument indices.
  int Stream = NoArgument, Event = NoArgument;
  llvm::StringRef Property = {};
  Wait WaitsFor = Wait::None;
  Ban Banned = Ban::None;
  /// The releases in which it is banned, and the error that it then gives.
  Releases BannedIn = {};
  llvm::StringRef Error = "hipErrorStreamCaptureUnsupported";
};

const Entry *findEntry(llvm::StringRef Name);

/// A member of hipDeviceProp_t, and the values that it has on known GPUs.
struct DeviceProperty {
  llvm::StringRef Name;
  /// The hipDeviceAttribute_t, without its prefix, that gives the same.
  llvm::StringRef Attribute;
  int64_t Min, Max;
  /// The element, if the member is an array.
  int Index = -1;
};

llvm::ArrayRef<DeviceProperty> deviceProperties();

/// A direct launch on a stream of another device than the current one is
/// rejected by ihipModuleLaunchKernel in these releases, and accepted up
/// to 6.4. Measured on 7.2.4 and 6.4.3; 7.0 and 7.1 were not read.
inline constexpr Releases StreamMustBeCurrent{{7, 2}};

/// Stream values that stand for a stream of whichever device is current.
enum SpecialStream { NullStream, LegacyStream, PerThreadStream };

} // namespace hiptidy::hip

#endif // HIP_TIDY_CHECKS_HIP_API_H
