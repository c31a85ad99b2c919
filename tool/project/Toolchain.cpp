#include "tool/project/Toolchain.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace hiptidy::driver {

static bool holdsHip(StringRef Directory) {
  return sys::fs::exists(Directory + "/hip/hip_runtime_api.h") &&
         sys::fs::exists(Directory + "/hip/hip_version.h");
}

static bool holdsCuda(StringRef Directory) {
  return sys::fs::exists(Directory + "/cuda_runtime.h") &&
         sys::fs::exists(Directory + "/crt/host_config.h");
}

static std::string hipDirectory(const Flags &Given) {
  for (const std::string &Directory : concat<const std::string>(
           Given.UserDirectories, Given.SystemDirectories))
    if (holdsHip(Directory))
      return Directory;
  const auto Variable = [](StringRef Name) {
    return sys::Process::GetEnv(Name).value_or("");
  };
  const std::string Prefixes[] = {Given.RocmPath,       Variable("ROCM_PATH"),
                                  Variable("HIP_PATH"), "/opt/rocm",
                                  "/usr/local",         "/usr"};
  for (const std::string &Prefix : Prefixes)
    if (!Prefix.empty() && holdsHip(Prefix + "/include"))
      return canonicalPath(Prefix + "/include");
  return dataPath("include");
}

std::vector<std::string> systemDirectories(const Flags &Given) {
  std::vector<std::string> Directories = {dataPath("cuda")};
  // Clang searches a directory that -I names too as a system directory only.
  const std::string Hip = hipDirectory(Given);
  if (is_contained(Given.UserDirectories, Hip))
    Directories.push_back(Hip);
  append_range(Directories, Given.SystemDirectories);
  Directories.push_back(Hip);
  // These must stay behind the C++ library, where Clang itself puts them.
  erase_if(Directories, [](StringRef Directory) {
    return Directory == "/usr/include" || holdsCuda(Directory);
  });
  return Directories;
}

Error requireHipHeaders(const Flags &Given) {
  if (!sys::fs::exists(dataPath("overlay")) || !holdsHip(hipDirectory(Given)))
    return fileError(dataPath(""), "hip-tidy's own headers are missing; this "
                                   "directory must move with the executable");
  return Error::success();
}

/// Where a package keeps the headers of Clang and of the C and C++ libraries.
/// Empty if this build uses the machine's.
static const std::string &bundledToolchain() {
  static const std::string Directory =
      sys::fs::exists(dataPath("toolchain")) ? dataPath("toolchain") : "";
  return Directory;
}

static bool selectsNvidia(StringRef Macro) {
  return Macro.starts_with("-D__HIP_PLATFORM_NV");
}

std::vector<std::string> clangCommand(const Unit &U) {
  const Flags &Given = U.Given;
  const std::string &Bundle = bundledToolchain();
  const std::string Resources =
      Bundle.empty() ? HIP_TIDY_RESOURCE_DIR : Bundle + "/clang";
  std::vector<std::string> Command = {Bundle.empty() ? HIP_TIDY_CLANG_PATH
                                                     : Bundle + "/bin/clang++"};
  const auto Add = [&](const auto &...Arguments) {
    (Command.emplace_back(Arguments), ...);
  };
  const auto AddEach = [&](const char *Flag, ArrayRef<std::string> Values) {
    for (const std::string &Value : Values)
      Add(Flag, Value);
  };

  // Some warnings are errors by default, and too many errors end the parse.
  Add("-fsyntax-only", "--no-default-config", "-w", "-Wno-everything",
      "-ferror-limit=0", "-fno-spell-checking", "-resource-dir", Resources,
      "-x", Given.Language);
  if (!Bundle.empty()) {
    Add("--sysroot=" + Bundle, "-stdlib++-isystem", Bundle + "/c++");
    // The machine's other libraries are still found.
    AddEach("-idirafter", {"/usr/local/include",
                           "/usr/include/x86_64-linux-gnu", "/usr/include"});
  }
  // As the first -I, no directory of the user's comes before the overlay. Its
  // headers mark themselves as system headers.
  Add("-I", dataPath("overlay"), "-DHIP_NEXT_DECLARED",
      "-D__HIP_PLATFORM_AMD__");
  if (Given.mentions(WarpSizeMacro) ||
      any_of(U.Inferred.Definitions,
             [](StringRef D) { return D.starts_with(WarpSizeMacro); }))
    Add("-I", dataPath("legacy"));
  if (Given.Language == "hip") {
    // Clang must not search for ROCm, so these add what it would on finding it.
    Add("--cuda-host-only", "-nogpulib", "-nogpuinc", "-isystem",
        Resources + "/include/cuda_wrappers", "-include",
        "__clang_hip_runtime_wrapper.h");
    // HIP before 7.0 expects these from the compiler.
    Add("-D__AMDGCN_WAVEFRONT_SIZE=64", "-D__AMDGCN_WAVEFRONT_SIZE__=64");
  }

  const StringRef Standard =
      Given.Standard.empty() ? U.Inferred.Standard : Given.Standard;
  if (!Standard.empty() && Standard.contains("++") == (Given.Language != "c"))
    Add("-std=" + Standard.str());
  for (const std::string &Definition : U.Inferred.Definitions)
    Add("-D" + Definition);
  append_range(Command, Given.Macros);
  erase_if(Command, selectsNvidia);
  AddEach("-iquote", Given.QuoteDirectories);
  for (const std::string &Directory : Given.UserDirectories)
    if (!holdsCuda(Directory))
      Add("-I", Directory);
  AddEach("-I", U.Inferred.IncludeDirectories);
  Add("-isystem", GeneratedDirectory);
  AddEach("-isystem", systemDirectories(Given));
  AddEach("-include", U.Inferred.ForcedIncludes);
  AddEach("-include", Given.ForcedIncludes);
  append_range(Command, Given.Others);
  Add(U.Source);
  return Command;
}

} // namespace hiptidy::driver
