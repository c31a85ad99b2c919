// The vocabulary in which the API table says what a function does.

#ifndef HIP_TIDY_CHECKS_HIP_EFFECT_H
#define HIP_TIDY_CHECKS_HIP_EFFECT_H

#include "checks/hip/Target.h"
#include "llvm/ADT/StringRef.h"

namespace hiptidy::hip {

/// An argument is named by its index from 0, or by one of these.
inline constexpr int NoArgument = -1, LastArgument = -2, ReturnValue = -3;

/// What a handle stands for.
enum class Object { Other, Stream, Event, Context, Module, Function, Graph };

/// Where memory is.
enum class Space {
  /// The pointer decides.
  Any,
  /// Pageable or pinned.
  Host,
  Pinned,
  Managed,
  Device,
  /// Device memory that is allocated and freed in stream order.
  Pool,
  /// The argument is a hipArray_t or a mipmapped array, and no address.
  Array,
  /// The argument is a __device__ variable.
  Symbol,
};

/// The bytes from a pointer on that a call uses: Rows rows that lie Pitch bytes
/// apart, each of Count elements of ElementSize bytes, after Offset bytes. All
/// but ElementSize name arguments. With no Count, the size is not modelled,
/// or is one element if IsSingle.
struct Extent {
  int Count = NoArgument;
  unsigned ElementSize = 1;
  int Rows = NoArgument, Pitch = NoArgument, Offset = NoArgument;
  bool IsSingle = false;
  /// The ncclDataType_t that gives the size of an element, if there is one.
  int ElementType = NoArgument;
};

/// The bytes of an element of an ncclDataType_t, or 0 if it is not known.
unsigned sizeOfCollectiveType(int64_t Type);

/// When a call fails because of a capture, or for want of one.
enum class Ban {
  /// The modes of the calling thread and of a capture say so.
  ByMode,
  /// The calling thread began a capture that is not relaxed.
  DuringOwnCapture,
  /// Any thread began a global capture.
  DuringGlobalCapture,
  /// Any thread began a capture, in whatever mode.
  DuringAnyCapture,

  OnCapturingStream,
  /// The stream is not the null stream, and the modes say so.
  OnStreamByMode,
  /// The stream is neither capturing nor the null stream, and a blocking stream
  /// of its device is capturing.
  BesideBlockingCapture,
  OnNullStream,
  /// A blocking stream of the current device is capturing.
  OnNullStreamBesideBlockingCapture,

  /// The event was recorded in a capture.
  OnCapturedEvent,
  OnNullStreamWithCapturedEvent,
  /// The event was recorded on a stream that has begun to capture since.
  OnEventFromBeforeCapture,
  /// The event was recorded on a stream other than the null stream, and the
  /// modes say so.
  OnRecordedEventByMode,

  /// The stream is part of a capture that was seen to begin.
  OnBegunStream,
  OnIdleStream,
  /// The stream has joined a capture that another one began.
  OnForkedStream,
  /// Another thread began the stream's capture, and it is not relaxed.
  OnOtherThread,
};

/// One thing that a function does. On and With name arguments.
struct Effect {
  enum Kind {
    // Devices and handles.

    /// Stores the current device at On.
    GetDevice,
    /// Makes On the current device, or with no On, a device that is not known.
    SetDevice,
    /// Makes the device of the context On current.
    SetContext,
    /// Stores the device of the handle On at With.
    GetOwner,
    /// Stores the device of the memory On in the member Name at With.
    GetMemoryOwner,
    /// Stores a new Handle at On. It belongs to the current device. With is a
    /// stream's flags, a function's kernel, or the device that a context
    /// belongs to instead.
    Create,
    /// Stores at On something that stands for With.
    Alias,
    /// Ends the life of the Handle On.
    Destroy,
    /// Fails unless the handles On and With belong to one device.
    NeedSameDevice,
    /// Stores at On the property Name, or the one that the hipDeviceAttribute_t
    /// With stands for. See deviceProperties.
    Query,

    // Order.

    /// On is the call's stream. Other effects say what it does with it.
    UseStream,
    /// On is the call's event.
    UseEvent,
    /// Puts work on the call's stream, or on the default stream if it has none.
    Enqueue,
    /// The work is the function On, which is passed With.
    CallHost,
    RecordEvent,
    /// Later work on the call's stream waits for the call's event.
    WaitEvent,
    /// The host waits for every stream of the current device, or of the device
    /// that owns the memory On.
    BlockOnDevice,
    /// The host waits for the call's stream, or else the default stream.
    BlockOnStream,
    /// The same, but only if the memory of the call is pageable.
    BlockIfPageable,
    BlockOnEvent,
    /// Succeeds only if the work before the call's stream or event has ended.
    Poll,

    // Memory. A call that enqueues work reads and writes as part of that work.

    /// Stores at On, or in its member Name, the address of Size bytes in Where.
    Allocate,
    Free,
    /// Makes Size bytes at On pinned memory, until they are unpinned.
    Pin,
    Unpin,
    /// Lets the kernels of one device use the memory of another.
    OpenToPeers,
    Read,
    Write,
    /// On is the hipMemcpyKind of the reads and writes.
    CopyKind,
    /// The call's work is not done now, but at each launch of a graph.
    DescribeNode,
    /// Sets the launch attribute whose id is On on a graph's node.
    SetNodeAttribute,

    // Capture, of the call's stream.

    /// On is the capture's mode.
    BeginCapture,
    EndCapture,
    /// Stores the stream's hipStreamCaptureStatus at On.
    QueryCapture,
    /// The stream's next work comes after nodes that the caller names.
    AddDependencies,
    /// Swaps the calling thread's capture mode with the one at On.
    ExchangeCaptureMode,
    /// The call fails When that holds.
    Forbid,
    /// On a capturing stream the work runs at once, and is not in the graph.
    Escape,

    // RCCL. Outside a group, these wait for the other ranks.

    /// Every rank of the communicator On takes part.
    Collective,
    /// The rank With of the communicator On takes part.
    Send,
    Receive,
    /// Stores at On one communicator for each of several devices.
    CreateCommunicators,
    BeginGroup,
    EndGroup,
  };

  Kind Does;
  int On = NoArgument, With = NoArgument;
  Object Handle = Object::Other;
  llvm::StringRef Name = {};
  Space Where = Space::Any;
  Extent Size = {};

  Ban When = Ban::ByMode;
  /// What a call that fails returns. Empty if it crashes.
  llvm::StringRef Error = {};
  /// Whether the failure makes the capture fail too.
  bool Invalidates = false;
  /// Whether CUDA 13 was seen to fail as well.
  bool OnNvidia = false;

  Releases In = {};
  /// The source in AMD's CLR, or the run on the simulated device, that shows
  /// it.
  llvm::StringRef Evidence = "the documentation in the function's header";
};

} // namespace hiptidy::hip

#endif // HIP_TIDY_CHECKS_HIP_EFFECT_H
