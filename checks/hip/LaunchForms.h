// Every way to launch a kernel, and where each keeps its configuration.

#ifndef HIP_TIDY_CHECKS_HIP_LAUNCHFORMS_H
#define HIP_TIDY_CHECKS_HIP_LAUNCHFORMS_H

#include "checks/hip/Effect.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace hiptidy::hip {

enum Axis : unsigned { X, Y, Z };
inline constexpr Axis AllAxes[] = {X, Y, Z};
inline llvm::StringRef axisName(Axis A) { return {&"xyz"[A], 1}; }

/// The code path in the runtime that validates a launch, as a bit set.
enum LaunchPath : unsigned {
  KernelPath = 1,      ///< ihipLaunchKernel
  ModulePath = 2,      ///< hipModuleLaunchKernel
  WorkItemPath = 4,    ///< hipExtModuleLaunchKernel: sizes are in work-items
  CooperativePath = 8, ///< ihipLaunchCooperativeKernel
  DriverPath = 16,     ///< hipDrvLaunchKernelEx
  GraphPath = 32,      ///< ihipGraphAddKernelNode, and any captured launch
  NodeUpdatePath = 64, ///< hipGraphKernelNodeSetParams
  AnyPath = 127,
};

/// How a launch's configuration is passed.
enum class Layout {
  Dim3Arguments,   ///< Two dim3 arguments.
  ScalarArguments, ///< Six integer arguments.
  Struct,          ///< A pointer to a struct, see ConfigFields.
  StructArray,     ///< The same, one per device; the count follows.
};

/// The names of the members of a configuration struct.
struct ConfigFields {
  /// One dim3 member each, or with the suffixes X, Y and Z three integers.
  llvm::StringRef Grid, Block;
  bool Scalars;
  llvm::StringRef Shared, Stream, Kernel;
  /// The union member that holds all of these, if any.
  llvm::StringRef Within;
  bool HasAttributes;
};

struct Entry;

struct LaunchForm {
  /// The function's name, or "<<<>>>".
  llvm::StringRef Name;
  LaunchPath Path;
  Layout Passing;
  /// Argument indices. Grid is where the configuration starts: the block
  /// follows it, or it is the struct.
  int Kernel, Grid;
  int Shared = NoArgument, Stream = NoArgument;
  /// The first argument that is, or points to, the kernel's arguments.
  int KernelArguments = NoArgument;
  int StopEvent = NoArgument, Flags = NoArgument;
  const ConfigFields *Fields = nullptr;

  /// The form's row in the API table.
  const Entry &api() const;
  /// False for forms that only describe a launch, such as a graph node.
  bool usesStream() const { return !(Path & (GraphPath | NodeUpdatePath)); }
  /// False for forms that take an array of pointers to the kernel's arguments.
  bool passesArgumentsDirectly() const;
  /// Whether all blocks of the grid must be resident at once.
  bool isCooperative() const;
};

inline constexpr llvm::StringLiteral Chevrons = "<<<>>>";
/// What the compiler calls for the chevrons.
inline constexpr llvm::StringLiteral PushConfiguration =
    "__hipPushCallConfiguration";

llvm::ArrayRef<LaunchForm> launchForms();
const LaunchForm *findLaunchForm(llvm::StringRef Name);

/// The values of hipLaunchAttributeID.
enum class Attribute : unsigned {
  Ignore = 0,
  AccessPolicyWindow = 1,
  Cooperative = 2,
  SynchronizationPolicy = 3,
  ClusterDimension = 4,
  ClusterSchedulingPolicyPreference = 5,
  Priority = 8,
  MemSyncDomainMap = 9,
  MemSyncDomain = 10,
  ExtDynDataPrefetch = 1024,
};

} // namespace hiptidy::hip

#endif // HIP_TIDY_CHECKS_HIP_LAUNCHFORMS_H
