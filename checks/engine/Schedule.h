// Divides the analysis of a program into tasks that do not depend on each
// other.

#ifndef HIP_TIDY_CHECKS_ENGINE_SCHEDULE_H
#define HIP_TIDY_CHECKS_ENGINE_SCHEDULE_H

#include "checks/domain/Term.h"
#include "checks/engine/Coverage.h"
#include "checks/engine/ProgramInfo.h"
#include "llvm/ADT/SetVector.h"
#include <unordered_map>

namespace hiptidy::engine {

struct EntryPoint {
  ir::FunctionId Function;
  /// Where its arguments come from.
  domain::Source Arguments;
  /// It is run only if nothing else has entered it.
  bool IsLeftOver = false;
  /// Another entry point that has been called before it.
  std::optional<ir::FunctionId> After = std::nullopt;
  /// What other entry points have shown about the handles that it uses.
  std::vector<Invariant> Assumed = {};
  /// Whether it is only noted as undecided, in the name of the similar
  /// instantiations that are left out.
  bool IsLeftOut = false;
};

/// The entry points that one file defines, under one profile.
struct Task {
  llvm::StringRef File;
  uint32_t Profile;
  std::vector<EntryPoint> Entries;
  /// Tasks with the same digest have the same result.
  ir::Digest Identity = 0;
  uint64_t Weight = 0;
};

class Schedule {
public:
  explicit Schedule(const ProgramInfo &Facts);

  /// The tasks of the next round, sorted by file, or none at the end. Those of
  /// the round before must all have been recorded.
  std::optional<std::vector<Task>> nextRound();
  void record(const Coverage &Covered);

  /// The launches that were reached, or shown to be unreachable.
  std::vector<ir::Position> launches() const;
  llvm::ArrayRef<ir::FunctionId> exhausted() const { return Exhausted; }

private:
  std::vector<EntryPoint> leftOvers(bool Called) const;
  void dropRedundant(std::vector<EntryPoint> &Entries);
  std::vector<EntryPoint> usersOfGlobals() const;
  std::vector<EntryPoint> usersOfSettings() const;
  std::vector<EntryPoint> usersOfInvariants() const;
  std::vector<Task> group(llvm::ArrayRef<EntryPoint> Entries) const;
  ir::Digest identify(const EntryPoint &Entry) const;

  const ProgramInfo &Facts;
  const ir::Program &P;
  unsigned Round = 0;
  /// The user's functions that could be entry points, in source order.
  std::vector<ir::FunctionId> Candidates;
  std::unordered_map<ir::Digest, uint32_t> Functions, Globals;
  std::vector<EntryPoint> Started;
  llvm::BitVector Reached, Escaped, Dropped;
  std::vector<ir::FunctionId> Exhausted;
  /// By the identity of the global.
  std::map<ir::Digest, llvm::SmallSetVector<ir::FunctionId, 2>> GlobalWriters;
  /// Pairs of the identity of a global and an entry point.
  llvm::DenseSet<std::pair<ir::Digest, ir::FunctionId>> GlobalReaders;
  /// The globals by which each entry point sizes a launch.
  llvm::DenseMap<ir::FunctionId, llvm::SmallSetVector<uint32_t, 2>> SizedBy;
  /// By their suffix.
  std::map<std::string, std::vector<HandleSite>> HandleSites;
};

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_SCHEDULE_H
