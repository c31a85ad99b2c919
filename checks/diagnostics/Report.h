// What an analysis hands to a front door. Plain data that outlives the program.

#ifndef HIP_TIDY_CHECKS_DIAGNOSTICS_REPORT_H
#define HIP_TIDY_CHECKS_DIAGNOSTICS_REPORT_H

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace hiptidy {

/// A place in a file, never inside a macro's body. The path is absolute. Lines
/// and columns count from 1, columns in bytes.
struct Location {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;

  auto operator<=>(const Location &) const = default;
};

struct Note {
  Location Where;
  std::string Message;

  bool operator==(const Note &) const = default;
};

/// The fault behind a finding, reduced to what a reproducer needs.
struct Scenario {
  enum class Fault {
    /// Grid[Axis] is above Limit.
    TooManyBlocks,
    /// Grid[Axis] times Block[Axis] is above Limit. For a form that takes
    /// work-items, Grid still counts blocks.
    TooManyWorkItems,
    /// Grid[Axis] is the true count, which 32-bit arithmetic cuts on the way.
    SizeCut,
    /// The stream belongs to OwnerDevice while CurrentDevice is current.
    ForeignStream,
    /// The launch is captured and loses what Detail names: "cluster",
    /// "prefetch", "cooperative", "any-order", "stop-event" or "partial-block".
    LostInCapture,
    /// Grid[Axis] is 0.
    EmptyGrid,
    /// Grid[Axis] blocks are needed, Limit run, and the kernel does not loop.
    SkippedWork,
    /// Grid[Axis] or Block[Axis] is too small, as Detail says: "grid" or
    /// "block".
    MissedElements,
    /// Largest does not fit in 32 bits, on the host or in a kernel.
    SizeOverflow,
    IndexOverflow,
    /// A captured launch is given a value that changes with each call.
    FrozenValue,
    /// Detail is "threads", "zero", "bounds" (above Limit) or "shared".
    InvalidBlock,
    /// Detail is "zero", "size" or "divide".
    InvalidCluster,
    /// The launch has Attribute. Detail is "rejected", "off" (cooperative, set
    /// to 0), "ignored" (beside a cooperative one) or "node".
    RejectedAttribute,
    /// Call blocks between work that waits for each other. Detail is "spin",
    /// "ordered" or "collective".
    Deadlock,
    /// Detail is "null-stream", "other-stream", or "call" if Call has no hook.
    EscapedWork,
    /// Call is made during a capture in Mode.
    IllegalInCapture,
    UnjoinedFork,
    /// Detail is "cooperative" or "cluster".
    MissingCapability,
    /// Detail is "default-stream", "streams", "host-read" or "host-write".
    Race,
    /// Detail is "pool", "recycled", "callback", "graph", "buffer", "stream" or
    /// "event".
    FreedInUse,
    /// Detail is "device-on-host", "host-on-device", "host-free", "peer",
    /// "call"
    /// or "kind".
    WrongSpace,
    /// Detail is "past" or "elements".
    WrongSize,
  };

  Fault Kind;
  /// The launch form's name or, for a fault in another call, that function's.
  std::string Call;
  /// For ForeignStream: "stale", "frozen", "fresh-thread", "owner" or "filed",
  /// or if hipGetDevice plays no part, "stream", "event", "function" or
  /// "graph".
  std::string Detail;
  std::array<uint64_t, 3> Grid = {1, 1, 1};
  std::array<uint64_t, 3> Block = {1, 1, 1};
  std::array<uint64_t, 3> Cluster = {1, 1, 1};
  unsigned Axis = 0;
  uint64_t Limit = 0;
  /// A number of blocks on Axis that the code is known to reach: above Grid's
  /// where that only just fails, and equal to it where nothing larger is known.
  uint64_t Largest = 0;
  /// Whether the call is made on a capturing stream.
  bool Captured = false;
  unsigned OwnerDevice = 0;
  unsigned CurrentDevice = 1;
  uint64_t SharedBytes = 0;
  /// A hipStreamCaptureMode, and whether another thread began the capture.
  unsigned Mode = 0;
  bool OtherThread = false;
  /// A hipLaunchAttributeID.
  unsigned Attribute = 0;
};

/// Puts New in place of Old. It must not be made unless Old is at Where.
struct Edit {
  Location Where;
  std::string Old, New;

  auto operator<=>(const Edit &) const = default;
};

struct Finding {
  std::string Check;
  Location Where;
  std::string Message;
  std::vector<Note> Notes;
  /// The qualified name, without template arguments, of the function at Where.
  std::string Function;
  std::optional<Scenario> Reproducer;
  /// Edits that together remove the finding and keep the program's meaning.
  std::vector<Edit> Fix;
  /// The input that is to blame, as the source spells it, if there is one.
  std::string Cause;
  /// The inputs that go into the fault, with the smallest values found to fail.
  std::map<std::string, int64_t> FailingInputs;
  /// Where the grid is made, if that is where the fault is mended.
  Location Grid;
};

/// Code that was not analysed, or not in full.
struct Gap {
  enum class Cause { CompileError, NeverInstantiated, Budget, Failure };

  Cause Why;
  Location Where;
  /// A whole sentence, such as "'f' was not analysed: its body has errors".
  std::string Message;
};

/// What a check made of a launch or a HIP call. Where it is reached in several
/// ways, the verdict that comes last here stands for all.
enum class Verdict : uint8_t {
  /// It is shown to be right.
  Safe,
  /// It is neither shown to be right nor lost: the strict tier judges it.
  Strict,
  /// The target rules the fault out.
  Silenced,
  /// The analysis lost something that the verdict depends on.
  Undecided,
  Reported,
};

struct Judgement {
  /// The launch or the call.
  Location Where;
  std::string Check;
  Verdict Result;
  /// Why it is undecided or silenced, in a phrase that is the same wherever the
  /// cure is: "the body of 'limit' is not seen".
  std::string Cause;
  /// Where the loss happened and what would cure it. At the place that
  /// Options::Why names, also the facts behind the verdict.
  std::vector<Note> Notes;
  /// Where the finding is, if it is reported.
  Location Warning;
  /// Whether the loss is a guess from a name, which a user can override.
  bool IsFromHint = false;
};

struct Report {
  /// Sorted, with one finding for each location and check.
  std::vector<Finding> Findings;
  std::vector<Gap> Gaps;
  /// The launches that were analysed, sorted. One written in a macro is at the
  /// macro's use; one in a template appears once.
  std::vector<Location> Launches;
  /// Sorted, with one for each place and check. Safe ones are left out, except
  /// at the place that Options::Why names.
  std::vector<Judgement> Judgements;
};

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_DIAGNOSTICS_REPORT_H
