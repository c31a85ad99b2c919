// fuzz-source analyse|ranges|lowered FILE [FLAG...]
//
// Lowers generated code with none of the command around it, so that the
// sanitized build is small. Prints what was found, the ranges at the probes, or
// the lowered bytes.

#include "checks/diagnostics/RuleContext.h"
#include "checks/ir/Serialize.h"
#include "checks/link/Identity.h"
#include "checks/lower/Lower.h"
#include "checks/models/ModelSet.h"
#include "test/fuzz/Targets.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace hiptidy;
using fuzz::require;

/// A probe is hipMemsetAsync(0, NUMBER, VALUE, 0), which the engine records.
static void printRanges(RuleContext &C) {
  for (const engine::ApiCall &Call : C.Events.Calls) {
    const Range Holds = Call.Path->range(Call.Arguments[2].T);
    for (const Int N : {Call.Arguments[1]->Bounds.Lo, Holds.Lo, Holds.Hi})
      outs() << domain::toString(N) << ' ';
    outs() << '\n';
  }
}

static ir::Program lowerFile(StringRef Path, std::vector<std::string> Flags) {
  const auto Text = MemoryBuffer::getFile(Path);
  require(bool(Text), "cannot read the file");
  Flags.insert(Flags.end(),
               {"-x", "hip", "--cuda-host-only", "-nogpulib", "-nogpuinc", "-w",
                "-std=c++20", "-resource-dir", HIP_TIDY_RESOURCE_DIR});
  const std::unique_ptr<clang::ASTUnit> Parsed =
      clang::tooling::buildASTFromCodeWithArgs((*Text)->getBuffer(), Flags,
                                               Path);
  require(Parsed && !Parsed->getDiagnostics().hasErrorOccurred(),
          "the generated code is not valid");
  return lower::lowerTranslationUnit(Parsed->getASTContext(), {},
                                     models::ModelSet::bundled());
}

int main(int Count, const char **Words) {
  require(Count >= 3, "too few arguments");
  const StringRef Mode = Words[1];
  ir::Program Unit = lowerFile(Words[2], {Words + 3, Words + Count});
  if (Mode == "lowered") {
    // The seeded damage must not depend on where the project is checked out.
    for (std::string &File : Unit.Files)
      File = sys::path::filename(File).str();
    link::identify(Unit);
    outs() << ir::serialize(std::move(Unit));
    return 0;
  }

  std::optional<ir::Program> Verified = ir::deserialize(ir::serialize(Unit));
  require(Verified.has_value(), "the verifier refuses what lowering made");
  if (Mode == "ranges") {
    const Check Probes{"probes", "", printRanges};
    const Report R = analyse(std::move(*Verified), EnabledCheck{&Probes});
    require(R.Gaps.empty(), "not all was analysed");
    return 0;
  }
  const Report R = analyse(std::move(*Verified), fuzz::strictestChecks());
  for (const Finding &F : R.Findings)
    outs() << F.Check << '\n';
}
