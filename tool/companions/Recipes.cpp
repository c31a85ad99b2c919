#include "tool/companions/Recipes.h"
#include "checks/hip/Attributes.h"
#include "checks/hip/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace hiptidy::hip;

namespace hiptidy::companions {

/// The output has a byte for each block.
static constexpr uint64_t LargestOutput = uint64_t{1} << 33;
static constexpr StringLiteral TooLarge = "the work is too large to run";
static constexpr StringLiteral RefusedOrShort =
    "{{.* returned hipError.*|the work covered .*}}";

std::string extents(const std::array<uint64_t, 3> &Size) {
  return formatv("{0}, {1}, {2}", Size[X], Size[Y], Size[Z]);
}

static std::string alongAxis(unsigned A, StringRef Size) {
  std::array<StringRef, 3> Grid = {"1", "1", "1"};
  Grid[A] = Size;
  return join(Grid, ", ");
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
  uint64_t Blocks = S.Grid[S.Axis];
  const bool Cut = S.Kind == Scenario::Fault::SizeCut;
  // Where the conversion to a dimension loses nothing, the cut came earlier. It
  // is shown unsigned, since a signed overflow is undefined.
  if (Cut && (Blocks <= UINT32_MAX || Blocks > LargestOutput)) {
    Blocks = (uint64_t{1} << 32) / 1024 + 1;
    Sections.set("COUNT", "uint32_t(Blocks * 1024) / 1024");
  }
  if (Blocks > LargestOutput)
    return createStringError(TooLarge);
  const bool Cooperative = Form.Name.contains("Cooperative");
  const bool Captured = S.Captured && !Cooperative && Form.Path != WorkItemPath;
  const LaunchPath Path = Captured ? GraphPath : Form.Path;
  if (Captured) {
    Sections.set("STREAM", "beginCapture()");
    Sections.set("REPLAY", "\n  endCaptureAndReplay(Stream, Out);");
  }
  // No device holds such a grid at once, as a cooperative launch requires.
  if (Cooperative)
    Sections.set("LAUNCH_CHUNK",
                 "fill<<<Grid, Block, 0, Stream>>>(Out, First);");

  // AMD's runtimes take a little more on y and z than CUDA does.
  uint64_t AmdBlocks = Blocks;
  if (const uint64_t Most = mostBlocks(S, {{}, Amd}, Path);
      !Cut && S.Largest > Most)
    AmdBlocks = std::max(Blocks, Most + 1);

  Sections.set("AXIS", alongAxis(S.Axis, "unsigned(Count)"));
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

static Expected<Recipe> skippedWork(const Scenario &S, Templates &Sections) {
  if (S.Grid[S.Axis] > LargestOutput)
    return createStringError(TooLarge);
  Sections.set("KERNEL", "oneOrAll");
  Sections.set("BLOCKS", Twine(S.Grid[S.Axis]));
  Sections.set("GRID", alongAxis(S.Axis, utostr(S.Limit)));
  return Recipe{"skipped-work", everywhere, RefusedOrShort.str()};
}

static Recipe invalidBlock(const Scenario &S, Templates &Sections) {
  Sections.set("THREADS", Twine(S.Detail == "bounds" ? S.Limit : 64));
  if (S.Detail == "bounds") {
    Sections.set("PRELUDE", "${bounded-kernel}\n");
    Sections.set("KERNEL", "bounded");
  } else if (S.Detail == "shared") {
    Sections.set("PRELUDE", "${too-much-shared}\n");
    Sections.set("SHARED", "tooMuch(" + Twine(S.SharedBytes) + "u)");
  }
  return {"invalid-block", everywhere};
}

static Expected<Recipe>
invalidCluster(const Scenario &S, const LaunchForm &Form, Templates &Sections) {
  if (Form.Path == DriverPath)
    return createStringError("the runtime accepts the launch, and what the GPU "
                             "then does is not known");
  // A shape that the kernel carries is tested like one in an attribute.
  if (!Form.Fields || !Form.Fields->HasAttributes)
    Sections.set("LAUNCH", "${hipLaunchKernelEx}");
  Sections.set("SETUP", "${cluster-attribute}");
  Sections.set("ATTRIBUTES", "&Attribute, 1");
  Sections.set("CLUSTER", extents(S.Cluster));
  Sections.set("GRID", extents(S.Grid));
  return Recipe{"invalid-cluster", onNvidiaAnd(ClusterReleases)};
}

static Expected<Recipe> rejectedAttribute(const Scenario &S,
                                          Templates &Sections) {
  if (S.Detail != "rejected" && S.Detail != "off")
    return createStringError("the attribute is ignored, and no call fails");
  const bool Never = any_of(Attributes, [&](const AttributeSupport &Row) {
    return unsigned(Row.Id) == S.Attribute && !Row.IsHonoured;
  });
  Sections.set("SETUP", "${numbered-attribute}");
  Sections.set("ID", Twine(S.Attribute));
  Sections.set("ATTRIBUTES", "&Attribute, AttributeCount");
  return Recipe{"rejected-attribute",
                onAmd(Never ? Releases{CooperativeOnlyReleases.First}
                            : CooperativeOnlyReleases)};
}

static Expected<Recipe> missingCapability(const Scenario &S) {
  if (S.Detail != "cooperative")
    return createStringError("it takes HIP 7.13 on a GPU without clusters, and "
                             "what that does has not been measured");
  return Recipe{.Body = "no-cooperative-launch",
                .FailsOn = onAmd(Releases{}),
                .Environment = "GPU_ENABLE_COOP_GROUPS=0"};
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
  case EmptyGrid:
    Sections.set("GRID", alongAxis(S.Axis, "0"));
    return Recipe{"empty-grid", everywhere};
  case SkippedWork:
    return skippedWork(S, Sections);
  case MissedElements:
    return missedElements(S, Sections);
  case SizeOverflow:
  case IndexOverflow:
    return overflowingSize(S, Sections);
  case FrozenValue:
    return Recipe{"frozen-value", everywhere,
                  "the work covered 1 of 4 elements"};
  case InvalidBlock:
    return invalidBlock(S, Sections);
  case InvalidCluster:
    return invalidCluster(S, *Form, Sections);
  case RejectedAttribute:
    return rejectedAttribute(S, Sections);
  case MissingCapability:
    return missingCapability(S);
  case Deadlock:
    return deadlock(S, Sections);
  case EscapedWork:
    return escapedWork(S, Sections);
  case IllegalInCapture:
    return illegalCall(S, Sections);
  case Race:
    return race(S);
  case FreedInUse:
    return freedInUse(S);
  case WrongSpace:
    return wrongSpace(S);
  case WrongSize:
    return wrongSize(S);
  case UnjoinedFork:
    return Recipe{"unjoined-fork", everywhere,
                  "hipStreamEndCapture returned hipErrorStreamCaptureUnjoined"};
  }
  llvm_unreachable("every fault is handled");
}

} // namespace hiptidy::companions
