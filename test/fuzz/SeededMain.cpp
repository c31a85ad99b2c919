// Stands in for libFuzzer in the ordinary build: runs a target on each file,
// and on seeded mutations of them.

#include "test/fuzz/Targets.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include <random>

using namespace llvm;

static void mutate(std::string &Bytes, std::mt19937 &Random) {
  const size_t At = Random() % (Bytes.size() + 1);
  const unsigned How = Random() % 16;
  // Most keep the length, and with it the structure.
  if (How == 0 || At == Bytes.size())
    Bytes.insert(At, 1, char(Random()));
  else if (How == 1)
    Bytes.erase(At, Random() % 8);
  else if (How < 6)
    Bytes[At] = Bytes[Random() % Bytes.size()];
  else if (How < 10)
    Bytes[At] = char(Bytes[At] + (How % 2 ? 1 : -1));
  else
    Bytes[At] = char(Bytes[At] ^ 1 << Random() % 8);
}

int main(int Count, char **Words) {
  cl::getRegisteredOptions();
  cl::ResetCommandLineParser();
  const cl::opt<std::string> Target("target");
  cl::opt<unsigned> Seed("seed"), Runs("runs");
  cl::list<std::string> Paths(cl::Positional, cl::OneOrMore);
  cl::ParseCommandLineOptions(Count, Words);
  LLVMFuzzerInitialize(&Count, &Words);

  const auto Run = [](StringRef Bytes) {
    LLVMFuzzerTestOneInput(Bytes.bytes_begin(), Bytes.size());
  };
  std::vector<std::string> Corpus;
  for (const std::string &Path : Paths) {
    const auto File = ExitOnError(Path + ": ")(
        errorOrToExpected(MemoryBuffer::getFile(Path)));
    Run(Corpus.emplace_back(File->getBuffer()));
  }
  outs() << std::exchange(hiptidy::fuzz::Accepted, 0) << " of " << Corpus.size()
         << " files accepted\n";

  std::mt19937 Random(Seed);
  for (unsigned I = 0; I < Runs; ++I) {
    std::string Bytes = Corpus[Random() % Corpus.size()];
    for (unsigned Left = 1 + Random() % 3; Left--;)
      mutate(Bytes, Random);
    Run(Bytes);
  }
  outs() << hiptidy::fuzz::Accepted << " of " << Runs << " mutants accepted\n";
}
