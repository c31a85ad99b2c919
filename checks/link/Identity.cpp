#include "checks/link/Identity.h"
#include "checks/ir/CallGraph.h"
#include "checks/ir/Records.h"
#include <unordered_set>

using namespace llvm;

namespace hiptidy::link {
namespace {

/// Hashes what an index stands for, since the index differs from file to file.
class Hasher : public ir::Archive<Hasher>, public ir::ByteSink {
public:
  explicit Hasher(ir::Program &P) : P(P) {
    for (const std::string &File : P.Files)
      Files.push_back(xxh3_64bits(File));
  }

  using Archive::visit;
  void visit(ir::Position &Where) {
    number(Files[Where.File] + Where.Line * 4099 + Where.Column);
  }
  /// A definition is known by its contents.
  void visit(ir::Symbol &Link) {
    number(Link.IsDefined ? 0 : Link.Usr + Files[Link.Header]);
    (*this)(Link.IsPublic, Link.IsHidden);
  }
  void visit(ir::Instruction &I) {
    (*this)(I.Op, I.Ty, I.Operands, I.Where, I.LandingPad, I.IsInTry);
    switch (ir::tableOf(I.Op)) {
    case ir::Table::Functions:
      return number(P.Functions[I.Immediate].Identity);
    case ir::Table::Globals:
      return number(of(P.Globals[I.Immediate]));
    case ir::Table::Names:
      return visit(P.Names[I.Immediate]);
    case ir::Table::Labels:
      return visit(P.Labels[I.Immediate]);
    case ir::Table::Bounds:
      return visit(P.Bounds[I.Immediate]);
    default:
      return number(I.Immediate);
    }
  }

  ir::Digest of(ir::Function &F) {
    Bytes.clear();
    const std::optional<uint32_t> Class = std::exchange(F.Class, std::nullopt);
    visit(F);
    F.Class = Class;
    number(Class ? P.Classes[*Class].Identity : 0);
    return hash();
  }
  /// A variable is one object, whatever each file makes of its initializer.
  ir::Digest of(const ir::Global &G) const {
    const ir::Digest Value =
        G.IsConst && G.Initializer ? P.Functions[*G.Initializer].Identity : 0;
    return xxh3_64bits(ir::encode(G.Name, Files[G.Where.File], G.Where.Line,
                                  G.Instance, G.Link.Usr, G.Link.IsDefined,
                                  Value));
  }

private:
  ir::Program &P;
  std::vector<ir::Digest> Files;
};

} // namespace

void identify(ir::Program &Unit) {
  std::vector<std::vector<ir::FunctionId>> Edges;
  Edges.reserve(Unit.Functions.size());
  for (const ir::Function &F : Unit.Functions)
    Edges.push_back(ir::referents(Unit, F));

  Hasher Hash(Unit);
  ir::forEachCycle(Edges, [&](ArrayRef<ir::FunctionId> Cycle) {
    // Within a cycle the members are still 0, so each takes in all the others.
    SmallVector<ir::Digest> Own;
    ir::Digest All = 0;
    for (const ir::FunctionId Id : Cycle)
      All += Own.emplace_back(Hash.of(Unit.Functions[Id]));
    for (const auto [Id, Contents] : zip_equal(Cycle, Own))
      Unit.Functions[Id].Identity = xxh3_64bits(ir::encode(Contents, All));
  });
  for (ir::Global &G : Unit.Globals)
    G.Identity = Hash.of(G);

  std::unordered_set<ir::Digest> Seen;
  for (ir::Function &F : Unit.Functions)
    if (!Seen.insert(F.Identity).second)
      F.Body.clear();
}

} // namespace hiptidy::link
