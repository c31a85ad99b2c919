// The rows for launches. Their arguments are described in LaunchForms.cpp, and
// pull requests are those of ROCm/rocm-systems.

#include "checks/hip/Rows.h"

namespace hiptidy::hip::rows {

void addLaunchRows(Table &T) {
  const Effects Launches = does(Enqueue);
  const auto EscapesIn = [](Releases Versions) {
    return does(Escape).in(Versions).shownBy(
        "hip_module.cpp has no capture hook, and runs");
  };
  T.add({Chevrons, PushConfiguration, "hipConfigureCall", "hipLaunchKernelGGL",
         "hipLaunchKernel", "hipLaunchKernelEx", "hipLaunchKernelExC",
         "hipExtLaunchKernel", "hipExtLaunchKernelGGL", "hipModuleLaunchKernel",
         "hipExtModuleLaunchKernel"},
        Launches);
  T.add({"hipLaunchCooperativeKernel"}, Launches + EscapesIn({Oldest, {6, 3}}));
  T.add({"hipModuleLaunchCooperativeKernel"},
        Launches + EscapesIn({Oldest, {6, 4}}));
  T.add({"hipHccModuleLaunchKernel",
         "hipModuleLaunchCooperativeKernelMultiDevice"},
        Launches + EscapesIn({}));
  T.add({"hipLaunchCooperativeKernelMultiDevice",
         "hipExtLaunchMultiKernelMultiDevice"},
        Launches + EscapesIn({Oldest, {6, 4}}) +
            invalidates(Ban::OnCapturingStream)
                .in({{7, 0}})
                .shownBy("the changelog of 7.0, and a run on 7.2.4"));
  // PR 7309 added the hook, in 7.14 or 7.15.
  T.add({"hipDrvLaunchKernelEx"}, Launches + EscapesIn({{7, 0}, {7, 13}}));

  T.add({"hipGraphAddKernelNode", "hipGraphAddNode",
         "hipGraphKernelNodeSetParams", "hipGraphExecKernelNodeSetParams",
         "hipGraphNodeSetParams", "hipGraphExecNodeSetParams",
         "hipGraphExecUpdate"},
        does(DescribeNode));
}

} // namespace hiptidy::hip::rows
