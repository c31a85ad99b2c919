#include "tool/report/CompanionRecipes.h"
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
  const uint64_t Blocks = S.Grid[S.Axis];
  // The output has a byte for each block.
  if (Blocks > uint64_t{1} << 33)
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
  if (const uint64_t Most = mostBlocks(S, {{}, Amd}, Path); Blocks > Most)
    AmdBlocks = std::max(Blocks, Most + 1);

  const bool Cut = S.Kind == Scenario::Fault::SizeCut;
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
  Sections.set("USE", "  expectRanOn(Wanted, Stream);");
  return {S.Detail, [](const Target &) { return true; },
          "{{.* returned hipErrorInvalid.*|the kernel ran on device .*}}"};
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
  default:
    return createStringError("there is no template for this fault");
  }
}

} // namespace hiptidy::report
