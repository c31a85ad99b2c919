// Feeds bytes to one of the parsers, chosen by --target, and uses what it
// makes.

#include "test/fuzz/Targets.h"
#include "checks/ir/Serialize.h"
#include "checks/link/Linker.h"
#include "tool/project/Shard.h"
#include "tool/report/BaselineFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace hiptidy;
using fuzz::require;

/// The pieces between separators are the files of one program.
static bool fuzzProgram(StringRef Bytes) {
  link::Linker Whole;
  unsigned Files = 0;
  for (const StringRef Piece : split(Bytes, "<next file>")) {
    std::optional<ir::Program> Unit = ir::deserialize(Piece);
    if (!Unit)
      return false;
    Whole.add(std::move(*Unit), "/" + utostr(++Files));
  }
  static const std::vector<EnabledCheck> Checks = fuzz::strictestChecks();
  analyse(std::move(Whole).finish(), ArrayRef(Checks), [](ArrayRef<Job> Jobs) {
    std::vector<JobResult> Results;
    for (const Job &J : Jobs)
      Results.push_back(J.Run());
    return Results;
  });
  return Files > 0;
}

static bool fuzzBaseline(StringRef Bytes) {
  using namespace report;
  const auto Entries = expectedToOptional(parseBaseline(Bytes));
  if (Entries)
    require(expectedToOptional(parseBaseline(printBaseline(*Entries))) ==
                Entries,
            "a baseline changes when it is written and read");
  return Entries.has_value();
}

static bool fuzzVersion(StringRef Text) {
  const auto Parsed = expectedToOptional(hip::parseReleases(Text));
  if (Parsed)
    require(Parsed->First <= Parsed->Last && Parsed->overlaps({}),
            "a version that is accepted targets no release");
  return Parsed.has_value();
}

static bool fuzzGpus(StringRef Text) {
  hip::Target Parsed;
  if (errorToBool(hip::parseGpus(Text, Parsed)))
    return false;
  require(Parsed.GpuSet && Parsed.SharedBytes >= hip::Target().SharedBytes &&
              Parsed.SharedBytes < 1 << 20,
          "a list that is accepted describes no GPU");
  return true;
}

static bool fuzzShard(StringRef Text) {
  const auto Parsed = expectedToOptional(driver::Shard::parse(Text));
  if (!Parsed)
    return false;
  const std::vector<driver::Unit> Units(5);
  const size_t Fair =
      (Units.size() + Parsed->Count - Parsed->Index) / Parsed->Count;
  require(Parsed->shareOf(Units).size() == Fair,
          "a shard does not get its share");
  return true;
}

static bool fuzzOptions(StringRef Text) {
  return is_contained({fuzzVersion(Text), fuzzGpus(Text), fuzzShard(Text)},
                      true);
}

static bool (*Chosen)(StringRef);

int LLVMFuzzerInitialize(int *Count, char ***Words) {
  for (StringRef Word : ArrayRef(*Words, *Count))
    if (Word.consume_front("--target="))
      Chosen = StringSwitch<decltype(Chosen)>(Word)
                   .Case("program", fuzzProgram)
                   .Case("baseline", fuzzBaseline)
                   .Case("options", fuzzOptions)
                   .Default(nullptr);
  require(Chosen, "--target must be program, baseline or options");
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  fuzz::Accepted += Chosen(toStringRef(ArrayRef(Data, Size)));
  return 0;
}
