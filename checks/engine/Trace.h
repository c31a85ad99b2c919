// The events that the engine records while it runs one entry point. They are
// all that a rule sees.

#ifndef HIP_TIDY_CHECKS_ENGINE_TRACE_H
#define HIP_TIDY_CHECKS_ENGINE_TRACE_H

#include "checks/domain/Path.h"
#include "checks/domain/Value.h"
#include "checks/engine/HipValues.h"
#include "checks/engine/Invariants.h"
#include "checks/hip/Api.h"
#include "checks/ir/Hints.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace hiptidy::engine {

/// A call in progress.
struct Frame {
  const ir::Function *Function;
  const Frame *Caller;
  /// The nearest place in the user's code from which it was called.
  ir::Position CallSite;
  /// The time at which it began. See Origin::Born.
  uint32_t Entered;
  /// Whether the function is also run by itself, on any arguments.
  bool IsEntryPoint = false;
  /// The stream among its arguments, if there is just one.
  const Term *Stream = nullptr;
};

/// A device that the entry point's arguments name.
struct DeviceAtHand {
  Value Ordinal;
  /// The argument that holds it, or null if it goes for the whole call.
  const Term *Holder;
  std::string Name;
  ir::Position Where;
};

/// One call of an entry point. A trace has two if the first may leave something
/// behind in static variables.
struct Invocation {
  const ir::Hints *Hints;
  const Term *EntryDevice;
  /// The time just before it began. See Origin::Born.
  uint32_t Began;
  std::vector<DeviceAtHand> Devices;
  /// The object of a method, and what the call returns.
  const Term *Object = nullptr, *Result = nullptr;
  /// The states in which it begins and returns.
  std::optional<domain::State> Before, After;
};

/// A loop in whose body one pass stands for all the later iterations.
struct WidenedLoop {
  /// The Serial of its counters.
  uint32_t Number;
  /// The id of the last term that was made before them.
  uint32_t TermsMade;
  const WidenedLoop *Outer;
};

/// Where, and under which conditions, something happens.
struct Event {
  ir::Position Where;
  const Frame *Stack;
  const domain::Path *Path;
  const Invocation *Within;
  /// The current device.
  Value Device;
  /// Events happen in this order on any one path.
  unsigned Sequence;
  /// 0 for the thread that runs the entry point.
  unsigned Thread;
  bool InLoop;
  /// The capture states of the streams that may be capturing.
  llvm::ArrayRef<domain::Cell> Capturing;
  /// The innermost that it is in. A summary does not pass on its own.
  const WidenedLoop *Loop = nullptr;
};

/// A place in the user's code, and the call that is running there.
struct Site {
  ir::Position Where;
  const Frame *In;
  /// The launch or call that a finding here is about, if there is one.
  const Event *About = nullptr;
};

/// Where to report a value that an event at \p Own uses: in the function that
/// made the value at the time \p Born, not in a wrapper that only passes it on.
Site blame(const Event &At, ir::Position Own, uint32_t Born);

/// The outermost call of an entry point that leads to an event, or null. That
/// function has been judged on any arguments, so only its caller is new.
const Frame *enclosingEntryPoint(const Event &At);

// Each kind of event has a visit(), which lists the values and terms that it
// adds to Event, so that a summary can carry them to a caller.

/// Names a call of hipStreamBeginCapture.
struct Capture {
  /// The streams that the call may have been given.
  llvm::SmallVector<const Term *, 1> Origins;
  const Term *Mode;
  unsigned Thread;
  /// The id of the last term that was made before it.
  uint32_t TermsMade;
};

/// The capture state of a stream or event is a choice of these, or of the
/// number of a capture that was seen to begin. 1 and 0 are what an unknown one
/// can be.
enum CaptureState { NotCapturing, CapturedByCaller, FirstCapture };

/// The condition under which a state is that of a capture that was seen to
/// begin.
const Term *isSeenCapture(domain::Terms &Make, const Term *State);

struct LaunchAttribute {
  /// Whether the count reaches this element.
  const Term *IsPresent, *Count;
  Value Id, Cooperative;
  std::array<Value, 3> Cluster;

  void visit(auto &&Each) { Each(IsPresent, Count, Id, Cooperative, Cluster); }
};

struct Launch : Event {
  const hip::LaunchForm *Form;
  ir::Position GridArgument, StreamArgument;
  /// In the form's own unit.
  std::array<Value, 3> Grid, Block;
  Value Shared, Stream, Capture, Kernel, StopEvent, Flags;
  std::vector<LaunchAttribute> Attributes;
  std::vector<Value> KernelArguments;
  /// What the call returns.
  const Term *Status;
  /// Whether it stands for other runs of this launch too, whose sizes come from
  /// the same inputs by other arithmetic.
  bool StandsForOthers = false;
  /// Whether an entry point has judged its sizes, and a summary has lost them.
  bool IsJudged = false;

  void visit(auto &&Each) {
    Each(Grid, Block, Shared, Stream, Capture, Kernel, StopEvent, Flags,
         Attributes, KernelArguments, Status);
  }
};

/// A call of HIP's that is no launch. What it does not take is null.
struct ApiCall : Event {
  llvm::StringRef Name;
  const hip::Entry *Api;
  std::vector<Value> Arguments;
  Value Stream, TheEvent;
  /// The stream that it uses if it takes none: the null or the per-thread one.
  const Term *DefaultStream;
  /// The stream on which the event was last recorded outside a capture.
  Value RecordedOn;
  /// The capture states of Stream, TheEvent and RecordedOn.
  Value Capture, EventCapture, RecordedOnCapture;
  /// The calling thread's capture mode.
  const Term *ThreadMode;
  /// The number of the RCCL group that is open, or 0.
  const Term *Group;

  /// The argument that an effect names.
  Value argument(int Index) const {
    return Index == hip::LastArgument ? Arguments.back() : Arguments[Index];
  }

  void visit(auto &&Each) {
    Each(Arguments, Stream, TheEvent, DefaultStream, RecordedOn, Capture,
         EventCapture, RecordedOnCapture, ThreadMode, Group);
  }
};

/// What the types say about the array that a pointer leads into.
struct Array {
  /// 0 if it is not known.
  unsigned ElementSize = 0;
  const Term *Count = nullptr;
  /// The size of what the argument points to by its own type, or 0.
  unsigned PointeeSize = 0;

  void visit(auto &&Each) { Each(Count); }
};

/// Something that uses memory, or orders its uses. A summary never merges two
/// of these, as it does launches and calls, since their order is what matters.
struct Operation : Event {
  enum Kind {
    Call,
    Launch,
    /// The host reads, writes or frees at the one argument.
    HostRead,
    HostWrite,
    HostFree,
    /// A destructor keeps the argument for a later user.
    Recycle,
    /// Unseen code may wait for the streams that are the arguments, or if there
    /// are none, for any. The Result has its loss.
    Unseen,
  };

  Kind Does;
  llvm::StringRef Name;
  const hip::Entry *Api = nullptr;
  /// Those of the call, or of the kernel.
  std::vector<Value> Arguments;
  /// One for each of a call's reads and writes.
  llvm::SmallVector<Array, 0> Arrays;
  /// The default stream, if the call queues work and takes none.
  Value Stream;
  const Term *TheEvent = nullptr, *Kernel = nullptr, *Capture = nullptr;
  /// The address or the graph that a call makes, or the status of a query.
  const Term *Result = nullptr;
  /// Whether the host reads in order to wait for the value to change.
  bool IsLoopCondition = false;

  Value argument(int Index) const {
    return Index == hip::LastArgument ? Arguments.back() : Arguments[Index];
  }

  void visit(auto &&Each) {
    Each(Arguments, Arrays, Stream, TheEvent, Kernel, Capture, Result);
  }
};

/// A capture ends, and one of its streams may have work that is not joined.
struct PendingFork : Event {
  const Term *Stream;
  /// The stream's capture state, whose story has the fork.
  Value Capture;
  /// The condition under which that is the capture that ends.
  const Term *IsMember;
  /// Not zero if the stream has captured work, which is in its story.
  Value HasWork;
  /// Not zero if the stream that ends the capture has waited for that work.
  const Term *IsJoined;
};

/// A number that is labelled as a fact about the GPU, and follows from a test
/// of its architecture.
struct Guess : Event {
  const ir::Label *Label;
  const Term *Test;

  void visit(auto &&Each) { Each(Test); }
};

/// A library launches kernels on the stream that its handle is bound to.
struct LibraryLaunch : Event {
  llvm::StringRef Name;
  Value Stream;

  void visit(auto &&Each) { Each(Stream); }
};

/// The entry point returns something other than a number.
struct Return : Event {
  Value Result;
  ir::Type Ty;
};

/// A stream, an event or a device is stored in an object or a table.
struct Store : Event {
  Value Address, Content;
  /// The object that has the last member in the address, after the store.
  Value Object;
  ir::Type Ty;

  void visit(auto &&Each) { Each(Address, Content, Object); }
};

/// A variable that a captured launch could be given is overwritten.
struct Assignment {
  ir::Position Where;
  /// That of the last event before it.
  unsigned Sequence;
  const Term *Address;
  /// Old is null unless the statement computes the new value from it.
  Value Old, New;
  /// The values that the statement loads to compute the new one.
  llvm::SmallVector<Value, 2> Loaded;
};

/// A place where the program compares a size with a limit.
struct Comparison {
  ir::Position Where;
  const Frame *In;
  /// That of the last event before it.
  unsigned Sequence;
};

struct Trace {
  Trace(const ir::Program &P, const ir::Hints &Hints);

  const ir::Program &Program;
  const ir::Hints &Hints;
  domain::Values Make;
  /// The condition under which no entry point has been called before.
  const Term *IsFirstCall = nullptr;
  /// Whose the handles are that objects and tables hold. It is set once the
  /// trace is complete.
  std::optional<Invariants> Stored;

  std::deque<Invocation> Invocations;
  std::vector<Launch> Launches;
  std::vector<ApiCall> Calls;
  std::vector<LibraryLaunch> LibraryLaunches;
  std::vector<Return> Returns;
  std::vector<Store> Stores;
  std::vector<PendingFork> PendingForks;
  std::vector<Guess> Guesses;
  std::vector<Operation> Operations;
  /// The objects that hipHostRegister is given, also before the entry point.
  llvm::DenseSet<const Term *> Pinned;
  /// A summary has none. Those to locals are kept only if the entry point
  /// begins or ends a capture.
  std::vector<Assignment> Assignments;
  /// By capture state, counting from FirstCapture.
  std::vector<Capture> Captures;
  /// The handles whose ghost fields say which captures are open: those that
  /// were seen to join one, and the streams that the caller gave.
  llvm::SetVector<const Term *> CaptureStreams, CaptureEvents;

  /// The conditions under which a stream that is in the capture \p State has
  /// begun it, and has joined it by waiting for an event.
  const Term *began(const Term *Stream, const Term *State);
  const Term *joined(const Term *Stream, const Term *State);

  /// The targets of indirect calls that were not known.
  llvm::SmallVector<const Term *> UnknownCallees;
  /// The functions that launch, and of which a call was not followed.
  std::map<ir::FunctionId, const Loss *> Skipped;
  /// The uses of memory that a summary had no room for, with the name of its
  /// function.
  std::map<ir::Position, llvm::StringRef> DroppedUses;

  /// Pointers to the lists of events that a function's summary passes on.
  static auto obligations() {
    return std::tuple(&Trace::Launches, &Trace::Calls, &Trace::LibraryLaunches,
                      &Trace::Stores, &Trace::Guesses, &Trace::Operations);
  }

  /// The launches whose sizes are for this trace to judge.
  auto sizedLaunches() const {
    return llvm::make_filter_range(Launches,
                                   [](const Launch &L) { return !L.IsJudged; });
  }

  /// Forgets the events whose sequence number is above \p Last.
  void rewind(unsigned Last);

  /// The conversions to a narrower type that a parameter's type asked for.
  llvm::DenseSet<const Term *> NarrowedArguments;

  /// Equal comparisons are one term, wherever they are made.
  llvm::DenseMap<const Term *, llvm::SmallVector<Comparison, 1>> Comparisons;
  /// The last that was made before an event.
  Comparison lastBefore(const Term *Test, const Event &At) const;

  /// A property that every query of it gives alike. See hip::deviceProperties.
  const Term *property(llvm::StringRef Name);
  const llvm::StringMap<const Term *> &properties() const { return Properties; }
  bool hasAskedFor(llvm::StringRef Property) const {
    return Properties.contains(Property);
  }
  /// The device that a handle which is no choice belongs to: the one that it
  /// was created on, or else what its ghost field holds from the start.
  const Term *ownerOf(const Term *Handle);
  /// The same for any stream, as hipStreamGetDevice gives it.
  const Term *ownerOf(const Term *Stream, const Term *CurrentDevice);
  /// The facts about a kernel, if the value is known to be one.
  const ir::Function *kernel(const Term *Address) const;

private:
  llvm::StringMap<const Term *> Properties;
};

/// Calls \p Each with every value of an event. A bare term is given as a value
/// without an origin, and a null one is left out.
template <typename T>
void forEachValue(T &Part, llvm::function_ref<void(Value &)> Each) {
  if constexpr (std::is_same_v<T, Value>) {
    if (Part.T)
      Each(Part);
  } else if constexpr (std::is_same_v<T, const Term *>) {
    Value Bare{Part};
    forEachValue(Bare, Each);
    Part = Bare.T;
  } else if constexpr (requires { Part.begin(); }) {
    for (auto &Element : Part)
      forEachValue(Element, Each);
  } else {
    if constexpr (std::is_base_of_v<Event, T>)
      Each(Part.Device);
    Part.visit([&](auto &...Members) { (forEachValue(Members, Each), ...); });
  }
}

/// The Number of a stream's Handle if it takes no part in null-stream ordering.
inline constexpr int64_t NonBlocking = 1;
inline bool isNonBlocking(const Term *Stream) {
  return Stream->K == Term::Handle && Stream->Number == NonBlocking;
}
/// Whether a stream is the null stream, or the legacy one, which is the same.
inline bool isNullStream(const Term *Stream) {
  return Range{hip::NullStream, hip::LegacyStream}.contains(Stream->Bounds);
}
/// Whether a stream differs from every other for which this holds.
inline bool isDistinctStream(const Term *Stream) {
  return Stream->K == Term::Handle || Stream->K == Term::Constant;
}

/// Whether an address is that of a member of a dim3.
bool isDimension(const Term *Address);

/// The Number of a Heap object that an operator new of the user's has given.
inline constexpr int64_t OwnAllocator = -2;

/// The Name of an array of communicators that one thread has made together.
inline constexpr llvm::StringLiteral Clique = "ncclCommInitAll()";

/// The ghost field of a handle that holds its device.
inline constexpr llvm::StringLiteral OwnerField = "owner";

/// The ordinals that a device can have.
inline constexpr Range AnyDevice{0, 63};

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_TRACE_H
