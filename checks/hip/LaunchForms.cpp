// Argument positions and member names are those of the HIP 7.2 headers.

#include "checks/hip/LaunchForms.h"
#include "checks/hip/Api.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hiptidy::hip {
namespace {

using enum Layout;
constexpr int None = NoArgument;

// clang-format off
constexpr ConfigFields
  LaunchConfig{"gridDim", "blockDim", false, "dynamicSmemBytes", "stream", "", "", true},
  DriverConfig{"gridDim", "blockDim", true, "sharedMemBytes", "hStream", "", "", true},
  LaunchParams{"gridDim", "blockDim", false, "sharedMem", "stream", "func", "", false},
  FunctionParams{"gridDim", "blockDim", true, "sharedMemBytes", "hStream", "function", "", false},
  KernelNode{"gridDim", "blockDim", false, "sharedMemBytes", "", "func", "", false},
  AnyNode{"gridDim", "blockDim", false, "sharedMemBytes", "", "func", "kernel", false};

constexpr LaunchForm Forms[] = {
  // The chevrons are lowered as a call with the kernel first.
  // Name                             Path             Layout           kernel grid shared stream args stop flags
  {Chevrons,                          KernelPath,      Dim3Arguments,   0, 1, 3, 4, 5},
  {"hipLaunchKernelGGL",              KernelPath,      Dim3Arguments,   0, 1, 3, 4, 5},
  {"hipLaunchKernel",                 KernelPath,      Dim3Arguments,   0, 1, 4, 5, 3},
  {"hipExtLaunchKernel",              KernelPath,      Dim3Arguments,   0, 1, 4, 5, 3, 7, 8},
  {"hipExtLaunchKernelGGL",           KernelPath,      Dim3Arguments,   0, 1, 3, 4, 8, 6, 7},
  {PushConfiguration,                 KernelPath,      Dim3Arguments,   None, 0, 2, 3},
  {"hipConfigureCall",                ModulePath,      Dim3Arguments,   None, 0, 2, 3},
  {"hipLaunchCooperativeKernel",      CooperativePath, Dim3Arguments,   0, 1, 4, 5, 3},
  {"hipModuleLaunchKernel",           ModulePath,      ScalarArguments, 0, 1, 7, 8, 9},
  {"hipExtModuleLaunchKernel",        WorkItemPath,    ScalarArguments, 0, 1, 7, 8, 9, 12, 13},
  {"hipHccModuleLaunchKernel",        WorkItemPath,    ScalarArguments, 0, 1, 7, 8, 9, 12},
  {"hipModuleLaunchCooperativeKernel", CooperativePath, ScalarArguments, 0, 1, 7, 8, 9},

  {"hipLaunchKernelEx",               KernelPath,      Struct, 1, 0, None, None, 2, None, None, &LaunchConfig},
  {"hipLaunchKernelExC",              KernelPath,      Struct, 1, 0, None, None, 2, None, None, &LaunchConfig},
  {"hipDrvLaunchKernelEx",            DriverPath,      Struct, 1, 0, None, None, 2, None, None, &DriverConfig},
  {"hipGraphAddKernelNode",           GraphPath,       Struct, None, 4, None, None, None, None, None, &KernelNode},
  {"hipGraphAddNode",                 GraphPath,       Struct, None, 4, None, None, None, None, None, &AnyNode},
  {"hipGraphKernelNodeSetParams",     NodeUpdatePath,  Struct, None, 1, None, None, None, None, None, &KernelNode},
  {"hipGraphExecKernelNodeSetParams", NodeUpdatePath,  Struct, None, 2, None, None, None, None, None, &KernelNode},
  {"hipGraphNodeSetParams",           NodeUpdatePath,  Struct, None, 1, None, None, None, None, None, &AnyNode},
  {"hipGraphExecNodeSetParams",       NodeUpdatePath,  Struct, None, 2, None, None, None, None, None, &AnyNode},

  {"hipLaunchCooperativeKernelMultiDevice",       CooperativePath, StructArray, None, 0, None, None, None, None, None, &LaunchParams},
  {"hipExtLaunchMultiKernelMultiDevice",          CooperativePath, StructArray, None, 0, None, None, None, None, None, &LaunchParams},
  {"hipModuleLaunchCooperativeKernelMultiDevice", CooperativePath, StructArray, None, 0, None, None, None, None, None, &FunctionParams},
};
// clang-format on

} // namespace

const Entry &LaunchForm::api() const { return *findEntry(Name); }

bool LaunchForm::passesArgumentsDirectly() const {
  return is_contained<StringRef>({Chevrons, "hipLaunchKernelGGL",
                                  "hipExtLaunchKernelGGL", "hipLaunchKernelEx"},
                                 Name);
}

bool LaunchForm::isCooperative() const {
  // hipExtLaunchMultiKernelMultiDevice takes the cooperative path with the flag
  // cleared.
  return Path == CooperativePath &&
         Name != "hipExtLaunchMultiKernelMultiDevice";
}

ArrayRef<LaunchForm> launchForms() { return Forms; }

const LaunchForm *findLaunchForm(StringRef Name) {
  Name.consume_back(PerThreadSuffix);
  const LaunchForm *Found =
      find_if(Forms, [&](const LaunchForm &F) { return F.Name == Name; });
  return Found == std::end(Forms) ? nullptr : Found;
}

} // namespace hiptidy::hip
