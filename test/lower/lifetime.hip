// Each destructor and deleter runs once, when its last owner goes. Each case
// launches with a count that is right only then.
// RUN: %{idioms}
// RUN: %{idioms} -std=c++17
#include "idioms.h"
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <variant>
#include <vector>
using namespace std;

namespace {
struct Base {
  virtual ~Base() = default;
  virtual int get(int) { return BIG; }
};
struct Counted : Base {
  int *count;
  explicit Counted(int *count) : count(count) {}
  Counted(Counted &&other) noexcept : count(other.count) { other.count = nullptr; }
  Counted &operator=(Counted &&) = delete;
  ~Counted() override { if (count) ++*count; }
  int get(int n) override { return n; }
};
struct Other : Base {};
struct Holder {
  unique_ptr<Base> held;
  explicit Holder(unique_ptr<Base> p) : held(std::move(p)) {}
};
template <class F> struct Finally { F f; ~Finally() { f(); } };
template <class F> Finally(F) -> Finally<F>;
void bump(int *count) { ++*count; }
void bumpTarget(int **count) { ++**count; }
struct Retry { int rows; };
struct Fatal : runtime_error { Fatal() : runtime_error("fatal") {} };
void fail(int *count) { Counted local(count); throw Fatal(); }
} // namespace

#define ONCE(early) LAUNCH(early == 0 && c == 1 ? n : BIG)
#define OWNED(name, ...) CASE(name) { int c = 0, early; { __VA_ARGS__; early = c; } ONCE(early); }

OWNED(virtualDestructor, unique_ptr<Base> p = make_unique<Counted>(&c))
OWNED(passedByValue, Holder h(make_unique<Counted>(&c)))
OWNED(sharedCopies, shared_ptr<Base> p; { auto q = make_shared<Counted>(&c); p = q; })
OWNED(sharedInVector, vector<shared_ptr<Base>> v; { vector<shared_ptr<Base>> w{make_shared<Counted>(&c)}; v = w; })
OWNED(sharedDeleter, shared_ptr<void> p(nullptr, [&](void *) { ++c; }); { auto q = p; })
OWNED(functionDeleter, unique_ptr<int, void (*)(int *)> p(&c, bump); auto q = std::move(p))
OWNED(wrappedDeleter, unique_ptr<int, function<void(int *)>> p(&c, [](int *q) { ++*q; }))
OWNED(movedIntoVector, vector<Counted> v; v.push_back(Counted(&c)))
OWNED(inList, list<unique_ptr<Base>> l; l.emplace_back(new Counted(&c)))
OWNED(inMap, map<int, Counted> m; m.try_emplace(3, &c))
OWNED(inMapOfPointers, map<int, unique_ptr<Base>> m; m[3] = make_unique<Counted>(&c))
OWNED(inOptional, optional<Counted> o(in_place, &c); auto p = std::move(o))
OWNED(inVariant, variant<int, Counted> v; v.emplace<Counted>(&c))
OWNED(inTuple, auto t = make_tuple(1, Counted(&c)))
OWNED(inArray, Counted a[] = {Counted(&c), Counted(nullptr)})
OWNED(inClosure, auto f = [p = make_unique<Counted>(&c)] {})
OWNED(scopeGuard, Finally guard{[&] { ++c; }})
OWNED(cleanupAttribute, __attribute__((cleanup(bumpTarget))) int *p = &c)

CASE(cleared) { int c = 0; vector<Counted> v; v.emplace_back(&c); int early = c; v.clear(); ONCE(early); }
CASE(reassigned) { int c = 0; auto p = make_shared<Counted>(&c); int early = c; p = nullptr; ONCE(early); }
CASE(deletedThroughBase) { int c = 0; Base *p = new Counted(&c); int early = c; delete p; ONCE(early); }
CASE(downcast) { Counted d(nullptr); Base *p = &d; LAUNCH(!dynamic_cast<Other *>(p) && dynamic_cast<Counted *>(p) ? n : BIG); }
CASE(virtualMemberPointer) { Counted d(nullptr); auto get = &Base::get; LAUNCH((d.*get)(n)); }

// Exceptions.
CASE(unwinds) { int c = 0; try { fail(&c); } catch (const exception &) { ONCE(0); } }
CASE(choosesHandler) { int v = BIG; try { throw Fatal(); } catch (const logic_error &) {} catch (const runtime_error &) { v = n; } catch (...) {} LAUNCH(v); }
CASE(carriesValue) { try { throw Retry{n}; } catch (const Retry &r) { LAUNCH(r.rows); } }
CASE(rethrows) { int v = BIG; try { try { throw 1; } catch (...) { v = n; throw; } v = BIG; } catch (int) { LAUNCH(v); } }
CASE(passesHandler) { int c = 0; try { Counted o(&c); try { throw 1; } catch (float) { c = 5; } } catch (int) { ONCE(0); } }
CASE(stateAtThrow) { int v = BIG; try { v = n; optional<int>().value(); v = BIG; } catch (const exception &) { LAUNCH(v); } }
CASE(badNumber) { try { (void)stoi("x"); } catch (const exception &) { LAUNCH(n); } }
