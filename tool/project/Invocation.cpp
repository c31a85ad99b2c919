#include "tool/project/Invocation.h"
#include "checks/comments/Compat.h"
#include "tool/project/Toolchain.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/HeaderSearchOptions.h"

#if LLVM_VERSION_MAJOR >= 22
#include "clang/Driver/CreateInvocationFromArgs.h"
#endif

using namespace clang;

namespace hiptidy::driver {

std::shared_ptr<CompilerInvocation>
makeInvocation(const Unit &U, DiagnosticConsumer &Consumer,
               IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  const std::vector<std::string> Command = clangCommand(U);
  const auto Arguments = llvm::to_vector(
      llvm::map_range(Command, std::mem_fn(&std::string::c_str)));
  CreateInvocationOptions Options;
  Options.Diags = makeDiagnostics(Consumer);
  Options.VFS = std::move(Files);
  return createInvocation(Arguments, Options);
}

ArrayRef<std::string> standardDirectories() {
  static const std::vector<std::string> Directories = [] {
    Unit Empty{"/dev/null"};
    Empty.Given.Language = "c++";
    IgnoringDiagConsumer Ignore;
    std::vector<std::string> Found;
    if (const auto Invocation = makeInvocation(Empty, Ignore))
      for (const auto &Entry : Invocation->getHeaderSearchOpts().UserEntries)
        Found.push_back(Entry.Path);
    return Found;
  }();
  return Directories;
}

} // namespace hiptidy::driver
