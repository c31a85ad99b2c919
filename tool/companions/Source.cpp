#include "tool/companions/Source.h"
#include "tool/companions/Recipes.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hiptidy::companions {

/// A line of comment that stays one whatever the text is. Escapes what would
/// end or continue the line, and what lit would take for a keyword: it finds
/// "RUN:" and "END." anywhere in a line.
static std::string comment(StringRef Text) {
  std::string Line = "// ";
  for (const unsigned char C : Text) {
    const bool EndsKeyword = (C == ':' && isUpper(Line.back())) ||
                             (C == '.' && StringRef(Line).ends_with("END"));
    if (!isPrint(C) || C == '\\' || EndsKeyword)
      Line += formatv("\\x{0:X-2}", unsigned{C});
    else
      Line += C;
  }
  return Line + '\n';
}

/// The spans of releases in which a recipe fails on a class of AMD GPU, each as
/// a lit expression.
static std::vector<std::string> failingReleases(const Recipe &R, unsigned Gpu) {
  std::vector<std::string> Spans;
  bool Open = false;
  for (hip::Release V = hip::Oldest; V <= hip::Future;
       V = V.Minor < hip::Future.Minor ? hip::Release{V.Major, V.Minor + 1}
                                       : hip::Release{V.Major + 1, 0}) {
    if (R.FailsOn({{V, V}, Gpu}) == Open)
      continue;
    Open = !Open;
    if (Open)
      Spans.push_back(V == hip::Oldest ? "amd" : "hip-" + V.str() + "+");
    else
      Spans.back() += " && !hip-" + V.str() + "+";
  }
  return Spans;
}

/// The lit expression for the targets on which a recipe fails.
static std::string failingTargets(const Recipe &R) {
  std::vector<std::string> Terms = failingReleases(R, hip::BeforeGfx12);
  const std::vector<std::string> Newer = failingReleases(R, hip::FromGfx12);
  if (Terms != Newer) {
    for (std::string &Term : Terms)
      Term += " && !gfx12+";
    for (const std::string &Term : Newer)
      Terms.push_back(Term + " && gfx12+");
  }
  if (R.FailsOn({{}, hip::Nvidia}))
    Terms.emplace_back("nvidia");
  return join(Terms, " || ");
}

Expected<std::string> companionSource(const Finding &F,
                                      const Templates &Sections) {
  if (!F.Reproducer)
    return createStringError("what goes wrong depends on the rest of the "
                             "program, and not on a call that can be repeated");
  Templates Filled = Sections;
  Expected<Recipe> R = recipeFor(*F.Reproducer, Filled);
  if (!R)
    return R.takeError();
  const std::string Targets = failingTargets(*R);
  if (Targets.empty())
    return createStringError("no known runtime reports this fault");
  Templates::Expansion Body;
  if (Error E = Filled.expand("${" + R->Body + "}", Body))
    return std::move(E);

  std::string Text = comment(formatv("Reproduces {0}:{1}:{2}",
                                     driver::displayPath(F.Where.File),
                                     F.Where.Line, F.Where.Column)
                                 .str());
  Text += comment("warning: " + F.Message + " [" + F.Check + "]") + "//\n";
  if (!Body.Features.empty())
    Text += "// REQUIRES: " + join(Body.Features, ", ") + "\n";
  if (!R->Environment.empty())
    Text += "// RUN: export " + R->Environment + "\n";
  Text += "// RUN: %{run}\n";
  Text += "// FAILS: " + Targets + " => " + R->Failure + "\n\n";
  Text += "#include \"companion.h\"\n";
  if (Body.Features.contains("amd"))
    Text += "#include <hip/hip_ext.h>\n";
  return Text + "\n" + Body.Text + "\n";
}

} // namespace hiptidy::companions
