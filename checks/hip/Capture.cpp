// File names in the evidence are under hipamd/src of AMD's CLR, and pull
// requests are those of ROCm/rocm-systems.

#include "checks/hip/Capture.h"
#include "checks/hip/Api.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hiptidy::hip {
namespace {

struct Loss {
  Feature What;
  StringRef Forms[3];
  Releases Versions;
};

constexpr Loss Losses[] = {
    // The attribute came with 7.13. The capture hook of hipLaunchKernelExC got
    // it in PR 14228, approved after 7.17 had branched.
    {Feature::Cluster,
     {"hipLaunchKernelEx", "hipLaunchKernelExC"},
     {{7, 13}, {7, 17}}},
    // The attribute came with 7.14, and the hook lacks it after PR 14228 too.
    {Feature::Prefetch, {"hipLaunchKernelEx", "hipLaunchKernelExC"}, {{7, 14}}},
    // Measured on 6.4.3: the node replays on an ordinary queue. 7.2.4 keeps it,
    // and before 6.4 the call is not captured at all.
    {Feature::Cooperative, {"hipLaunchCooperativeKernel"}, {{6, 4}, {6, 4}}},
    // ihipExtLaunchKernel in hip_graph.cpp, until PR 9421 (7.15 or 7.16).
    // Measured on 6.4.3 and 7.2.4: the replayed packet has its barrier bit set.
    {Feature::AnyOrder,
     {"hipExtLaunchKernel", "hipExtLaunchKernelGGL",
      "hipExtModuleLaunchKernel"},
     {Oldest, {7, 14}}},
    // From 6.0 the event is only stored in the node. Measured on 6.4.3
    // and 7.2.4: nothing records it on replay.
    {Feature::StopEvent,
     {"hipExtLaunchKernel", "hipExtLaunchKernelGGL",
      "hipExtModuleLaunchKernel"},
     {{6, 4}, {7, 2}}},
    // Measured on 6.4.3. Fixed in 7.0.2, says the changelog.
    {Feature::PartialBlock, {"hipExtModuleLaunchKernel"}, {Oldest, {6, 4}}},
};

} // namespace

std::optional<Releases> lostInCapture(Feature What, const LaunchForm &Form) {
  for (const Loss &Row : Losses)
    if (Row.What == What && is_contained(Row.Forms, Form.Name))
      return Row.Versions;
  return std::nullopt;
}

std::optional<Releases> escapesCapture(StringRef Call) {
  const Entry *Api = findEntry(Call);
  if (const Effect *Escape = Api ? Api->find(Effect::Escape) : nullptr)
    return Escape->In;
  return std::nullopt;
}

const Effect *refusedInCapture(Feature What, const LaunchForm &Form) {
  static constexpr Effect Prefetch{
      .Does = Effect::Forbid,
      .When = Ban::OnCapturingStream,
      .Error = "hipErrorStreamCaptureUnsupported",
      .Invalidates = true,
      .In = {{7, 15}},
      .Evidence = "capturehipDrvLaunchKernelEx, which came with 7.14 or 7.15"};
  return What == Feature::Prefetch && Form.Path == DriverPath ? &Prefetch
                                                              : nullptr;
}

} // namespace hiptidy::hip
