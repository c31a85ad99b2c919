#include "tool/report/CompanionRecipes.h"
#include "checks/hip/Api.h"
#include "checks/hip/Capture.h"
#include "checks/hip/Limits.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace hiptidy::hip;

namespace hiptidy::report {

static constexpr StringLiteral RefusedOrShort =
    "{{.* returned hipError.*|the work covered .*}}";

static std::string extents(const std::array<uint64_t, 3> &Size) {
  return formatv("{0}, {1}, {2}", Size[X], Size[Y], Size[Z]);
}

static bool everywhere(const Target &) { return true; }

static void captureLaunches(Templates &Sections) {
  Sections.set("STREAM", "beginCapture()");
  Sections.set("REPLAY", "\n  endCaptureAndReplay(Stream, Out);");
}

/// The most blocks that a target takes along the scenario's axis.
static uint64_t mostBlocks(const Scenario &S, const Target &T,
                           LaunchPath Path) {
  const auto A = static_cast<Axis>(S.Axis);
  uint64_t Most = UINT32_MAX;
  if (const std::optional<Limit> Blocks = blockCountLimit(T, Path, A))
    Most = Blocks->Max;
  if (const std::optional<Limit> Items = workItemLimit(T, Path, A))
    Most = std::min(Most, Items->Max / std::max<uint64_t>(S.Block[A], 1));
  return Most;
}

static Expected<Recipe> largeGrid(const Scenario &S, const LaunchForm &Form,
                                  Templates &Sections) {
  // The output has a byte for each block.
  constexpr uint64_t LargestOutput = uint64_t{1} << 33;
  uint64_t Blocks = S.Grid[S.Axis];
  const bool Cut = S.Kind == Scenario::Fault::SizeCut;
  // Where the conversion to a dimension loses nothing, the cut came earlier.
  if (Cut && (Blocks <= UINT32_MAX || Blocks > LargestOutput)) {
    Blocks = std::max(Blocks, uint64_t{INT32_MAX} + 1);
    Sections.set("COUNT", "int32_t(" + Twine(Blocks) + "u) / 1024");
    Blocks /= 1024;
  }
  if (Blocks > LargestOutput)
    return createStringError("the grid is too large to run, even in chunks");
  const bool Cooperative = Form.Name.contains("Cooperative");
  const bool Captured = S.Captured && !Cooperative && Form.Path != WorkItemPath;
  const LaunchPath Path = Captured ? GraphPath : Form.Path;
  if (Captured)
    captureLaunches(Sections);
  // No device holds such a grid at once, as a cooperative launch requires.
  if (Cooperative)
    Sections.set("LAUNCH_CHUNK",
                 "fill<<<Grid, Block, 0, Stream>>>(Out, First);");

  // AMD's runtimes take a little more on y and z than CUDA does.
  uint64_t AmdBlocks = Blocks;
  if (const uint64_t Most = mostBlocks(S, {{}, Amd}, Path);
      !Cut && S.Largest > Most)
    AmdBlocks = std::max(Blocks, Most + 1);

  std::array<StringRef, 3> Grid = {"1", "1", "1"};
  Grid[S.Axis] = "unsigned(Count)";
  Sections.set("AXIS", formatv("{0}, {1}, {2}", Grid[X], Grid[Y], Grid[Z]));
  Sections.set("BLOCKS", Twine(Blocks));
  Sections.set("AMD_BLOCKS", Twine(AmdBlocks));
  Sections.set("CHUNK", Twine(mostBlocks(S, {}, KernelPath)));
  return Recipe{"large-grid",
                [=](const Target &T) {
                  return Cut || Cooperative ||
                         (T.GpuSet == Nvidia ? Blocks : AmdBlocks) >
                             mostBlocks(S, T, Path);
                },
                RefusedOrShort.str()};
}

static Recipe foreignStream(const Scenario &S, Templates &Sections) {
  const bool OnThread = S.Detail == "fresh-thread";
  Sections.set("WANTED", OnThread || S.CurrentDevice > 0 ? "1" : "0");
  Sections.set("THREAD_DEVICE", "currentDevice()");
  // In these two the stream is the current device's, and no call fails.
  if (OnThread || S.Detail == "owner") {
    Sections.set("USE", "${use-on-wanted-device}");
    return {S.Detail, everywhere, "the kernel ran on device {{.*}}"};
  }
  const std::string Failure = "{{.*}} returned hipErrorInvalid{{.*}}";
  if (StringRef(S.Call).starts_with("hipEventRecord")) {
    Sections.set("USE", "${use-for-event}");
    return {S.Detail, everywhere, Failure};
  }
  // A function handle has code for one device only, in every release.
  const bool ByHandle = StringRef(S.Call).contains("Module");
  return {S.Detail,
          [=](const Target &T) {
            return ByHandle || T.GpuSet == Nvidia ||
                   T.includes(StreamMustBeCurrent);
          },
          Failure};
}

static auto onAmd(std::optional<Releases> Versions) {
  return [=](const Target &T) { return Versions && T.includes(*Versions); };
}

static Expected<Recipe> lostFeature(const Scenario &S, const LaunchForm &Form,
                                    Templates &Sections) {
  const auto Losing = [&](Feature What, StringRef Failure,
                          StringRef Body = "captured-launch") {
    return Recipe{Body.str(), onAmd(lostInCapture(What, Form)), Failure.str()};
  };
  if (S.Detail == "cluster") {
    const bool ShapeKnown = S.Cluster != Scenario{}.Cluster;
    Sections.set("CLUSTER", ShapeKnown ? extents(S.Cluster) : "2, 1, 1");
    Sections.set("KERNEL", "noteCluster");
    Sections.set("SETUP", "${cluster-attribute}");
    Sections.set("ATTRIBUTES", "&Attribute, 1");
    return Losing(Feature::Cluster, "the blocks saw clusters of 1, not {{.*}}",
                  "captured-cluster");
  }
  if (S.Detail == "cooperative") {
    Sections.set("PRELUDE", "${cooperative-kernel}\n");
    Sections.set("KERNEL", "together");
    Sections.set("EXPECT", "\n  expectDispatchedCooperatively();");
    return Losing(Feature::Cooperative,
                  "{{.* not launched cooperatively|the work covered 0 .*}}");
  }
  if (S.Detail == "any-order") {
    Sections.set("FLAGS", "hipExtAnyOrderLaunch");
    Sections.set("EXPECT", "${expect-any-order}");
    return Losing(Feature::AnyOrder, "the kernel waited for {{.*}}");
  }
  if (S.Detail == "stop-event") {
    Sections.set("PRELUDE", "hipEvent_t Start, Stop;\n");
    Sections.set("PREPARE", "${make-events}");
    Sections.set("EVENTS", "nullptr, Stop");
    Sections.set("EXPECT", "${expect-timed}");
    return Losing(Feature::StopEvent, "hipEventElapsedTime returned {{.*}}");
  }
  if (S.Detail == "partial-block") {
    // A block of one thread has no part to lose.
    Sections.set("BLOCK", Twine(std::max<uint64_t>(S.Block[X], 2)));
    Sections.set("work-items", "WorkItems, 1, 1");
    return Losing(Feature::PartialBlock, "the work covered 7 of 8 elements",
                  "partial-block");
  }
  return createStringError("the " + S.Detail +
                           " hint changes only the speed, "
                           "so no program can see that it is lost");
}

Expected<Recipe> recipeFor(const Scenario &S, Templates &Sections) {
  // A fault in another call is shown with the plainest launch.
  const LaunchForm *Form = findLaunchForm(S.Call);
  if (!Form)
    Form = findLaunchForm(Chevrons);
  Sections.set("LAUNCH", "${" + Form->Name + "}");
  Sections.set("BLOCK", extents(S.Block));

  using enum Scenario::Fault;
  switch (S.Kind) {
  case TooManyBlocks:
  case TooManyWorkItems:
  case SizeCut:
    return largeGrid(S, *Form, Sections);
  case ForeignStream:
    return foreignStream(S, Sections);
  case LostInCapture:
    return lostFeature(S, *Form, Sections);
  default:
    return createStringError("there is no template for this fault");
  }
}

} // namespace hiptidy::report
