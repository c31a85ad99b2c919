// A count travels through each part of the standard library to a launch. If it
// can be too large, every launch is reported. If not, every one is shown safe.
// RUN: %{idioms}
// RUN: %{idioms} -std=c++17
#include "idioms.h"
#include <algorithm>
#include <any>
#include <array>
#include <atomic>
#include <bitset>
#include <chrono>
#include <deque>
#include <forward_list>
#include <functional>
#include <future>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <thread>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>
using namespace std;

namespace {
struct Job {
  int rows = 1;
  int get() const { return rows; }
};
struct Plan {
  int rows;
  Plan(const char *, long n) : rows(n) {}
  Plan(int, float) : rows(1 << 30) {}
};
struct Self : enable_shared_from_this<Self> {
  int rows;
  int get() { return shared_from_this()->rows; }
};
int same(int n) { return n; }
int second(int, int n) { return n; }
template <class... F> struct Overloaded : F... { using F::operator()...; };
template <class... F> Overloaded(F...) -> Overloaded<F...>;
} // namespace

// Sequences.
CASE(vectorInsert) { vector<int> v{BIG, BIG}; v.insert(v.begin() + 1, n); LAUNCH(v[1]); }
CASE(vectorErase) { vector<int> v{BIG, n}; v.erase(v.begin()); LAUNCH(v.front()); }
CASE(vectorFill) { vector<int> v(3, n); LAUNCH(v.back()); }
CASE(vectorAssign) { vector<int> v{BIG}; v.assign(2, n); LAUNCH(v[0]); }
CASE(vectorResize) { vector<int> v{BIG}; v.resize(3, n); LAUNCH(v[2]); }
CASE(vectorRange) { int a[] = {BIG, n}; vector<long> v(a + 1, a + 2); LAUNCH(v[0]); }
CASE(vectorSwap) { vector<int> v{BIG}, w{n}; swap(v, w); LAUNCH(v[0]); }
CASE(vectorMove) { vector<int> v{n}, w = std::move(v); LAUNCH(w.at(0)); }
CASE(vectorReverse) { vector<int> v{BIG, n}; LAUNCH(*v.rbegin()); }
CASE(vectorNested) { vector<vector<int>> v(2); v[1].push_back(n); LAUNCH(v[1][0]); }
CASE(emplaceOverload) { vector<Plan> v; v.emplace_back("a", n); LAUNCH(v[0].rows); }
CASE(emplaceTuple) { vector<tuple<int, int>> v; v.emplace_back(BIG, n); LAUNCH(get<1>(v[0])); }
CASE(dequeFront) { deque<int> d{BIG}; d.push_front(n); LAUNCH(d[0]); }
CASE(listPop) { list<int> l{BIG, n}; l.pop_front(); LAUNCH(*l.begin()); }
CASE(forwardList) { forward_list<int> l; l.push_front(n); LAUNCH(l.front()); }
CASE(queueOrder) { queue<int> q; q.push(BIG); q.push(n); q.pop(); LAUNCH(q.front()); }
CASE(stackOrder) { stack<int> s; s.push(n); s.emplace(BIG); s.pop(); LAUNCH(s.top()); }
CASE(arraySwap) { array<int, 2> a{BIG, BIG}, b; b.fill(n); a.swap(b); LAUNCH(get<1>(a)); }

// Maps and sets.
CASE(setOrder) { set<int> s{BIG, n}; LAUNCH(*s.begin()); }
CASE(setInsert) { unordered_set<int> s; s.insert(n); for (int v : s) LAUNCH(v); }
CASE(mapOrder) { map<int, int> m{{2, BIG}, {1, n}}; LAUNCH(m.begin()->second); }
CASE(mapFind) { map<string, int> m{{"a", BIG}, {"b", n}}; if (auto i = m.find("b"); i != m.end()) LAUNCH(i->second); }
CASE(mapKeepsFirst) { map<int, int> m; m.emplace(1, n); m.insert({1, BIG}); LAUNCH(m[1]); }
CASE(mapAssigns) { unordered_map<int, Job> m; m[1].rows = BIG; m.insert_or_assign(1, Job{n}); LAUNCH(m.at(1).rows); }
CASE(mapErase) { map<int, int> m{{1, BIG}}; m.erase(1); m.try_emplace(1, n); LAUNCH(m[1]); }
CASE(multimapRange) { multimap<int, int> m; m.emplace(1, n); auto [a, b] = m.equal_range(1); for (; a != b; ++a) LAUNCH(a->second); }
CASE(stringKey) { string key = "rows"; unordered_map<string, int> m; m["other"] = BIG; m[key] = n; LAUNCH(m.at("rows")); }
CASE(fromSet) { set<int> s{n}; vector<int> v(s.begin(), s.end()); LAUNCH(v[0]); }
CASE(piecewise) { map<int, Plan> m; m.emplace(piecewise_construct, forward_as_tuple(1), forward_as_tuple("a", n)); LAUNCH(m.at(1).rows); }
CASE(hint) { map<int,int> m; m.emplace_hint(m.end(), 1, n); LAUNCH(m[1]); }

// Wrappers.
CASE(self) { auto p = make_shared<Self>(); p->rows = n; LAUNCH(p->get()); }
CASE(chronoCount) { chrono::seconds s(n); LAUNCH(s.count()); }
CASE(allocShared) { auto p = allocate_shared<int>(allocator<int>(), n); LAUNCH(*p); }
CASE(tupleTie) { int a, b; tie(a, b) = make_pair(BIG, n); LAUNCH(b); }
CASE(tupleCat) { auto t = tuple_cat(make_tuple(BIG), make_tuple(n, 1.f)); LAUNCH(get<1>(t)); }
CASE(fromTuple) { LAUNCH(make_from_tuple<Plan>(make_tuple("a", n)).rows); }
CASE(optionalSwap) { optional<int> a, b = n; a.swap(b); LAUNCH(a.value_or(BIG)); }
CASE(optionalEmplace) { optional<Plan> p; p.emplace("a", n); LAUNCH(p->rows); }
CASE(variantGetIf) { variant<string, int> v; v = n; if (auto *p = get_if<int>(&v)) LAUNCH(*p); }
CASE(variantVisit) { variant<float, Job> v = Job{n}; LAUNCH(visit(Overloaded{[](float) { return BIG; }, [](Job j) { return j.rows; }}, v)); }
CASE(variantGeneric) { variant<long, int> v = n; LAUNCH(visit([](auto v) -> long { return v; }, v)); }
CASE(anyPointer) { any a = Job{n}; any b = a; LAUNCH(any_cast<float>(&b) ? BIG : any_cast<Job &>(b).rows); }
CASE(atomicExchange) { atomic<int> a{BIG}; a.exchange(0); a += n; LAUNCH(a); }
CASE(uniqueRelease) { auto p = make_unique<Job>(); p->rows = n; unique_ptr<Job> q(p.release()); LAUNCH(p ? BIG : q->rows); }
CASE(uniqueArray) { auto p = make_unique<int[]>(2); p[1] = n; LAUNCH(p[1]); }
CASE(sharedFromUnique) { shared_ptr<int> p = make_unique<int>(n); LAUNCH(*p); }
CASE(weakExpires) { weak_ptr<int> w; { auto p = make_shared<int>(1); w = p; } LAUNCH(w.expired() ? n : BIG); }

// Callables.
CASE(functionCopy) { function<int()> f, g = [n] { return n; }; f = g; LAUNCH(f ? f() : BIG); }
CASE(functionPointer) { function<int(int)> f = same; LAUNCH(f(n)); }
CASE(functionGeneric) { function<int(int)> f = [](auto v) { return v; }; LAUNCH(f(n)); }
CASE(functionOfBind) { function<int(int)> f = bind(second, BIG, placeholders::_1); LAUNCH(f(n)); }
CASE(functionOfMember) { function<int(Job &)> f = &Job::get; Job j{n}; LAUNCH(f(j)); }
CASE(bindMember) { Job j{BIG}; auto f = bind(&Job::get, ref(j)); j.rows = n; LAUNCH(f()); }
CASE(memFn) { LAUNCH(mem_fn(&Job::get)(Job{n})); }
CASE(invokeField) { Job j{n}; LAUNCH(invoke(&Job::rows, &j)); }
CASE(applyTuple) { LAUNCH(apply(second, make_pair(BIG, n))); }
CASE(notFn) { LAUNCH(not_fn([] { return false; })() ? n : BIG); }
CASE(lambdaPointer) { int (*f)(int) = [](int v) { return v; }; LAUNCH(f(n)); }
CASE(callOnce) { once_flag once; int v = BIG; call_once(once, [&](int w) { v = w; }, n); LAUNCH(v); }
CASE(threadRef) { int v = BIG; thread([](int &out, int in) { out = in; }, ref(v), n).join(); LAUNCH(v); }
CASE(threadGeneric) { thread([](auto v) { LAUNCH(v); }, n).join(); }
CASE(threadOfBind) { int v = BIG; thread(bind([&](int w) { v = w; }, n)).join(); LAUNCH(v); }
CASE(asyncResult) { LAUNCH(async(same, n).share().get()); }
CASE(asyncDeferred) { int v = BIG; auto f = async(launch::deferred, [&] { return v; }); v = n; LAUNCH(f.get()); }
CASE(packagedTask) { packaged_task<int(int)> t(same); auto f = t.get_future(); thread(std::move(t), n).join(); LAUNCH(f.get()); }
CASE(promiseLater) { promise<int> p; auto f = p.get_future(); p.set_value(n); LAUNCH(f.get()); }

// Algorithms.
CASE(backInserter) { vector<int> v{n}, w; copy(v.begin(), v.end(), back_inserter(w)); LAUNCH(w[0]); }
CASE(copyVector) { vector<int> v{1, n}, w{BIG, BIG}; copy(v.begin(), v.end(), w.begin()); LAUNCH(w[1]); }
CASE(fillN) { int a[2] = {BIG, BIG}; fill_n(a, 2, n); LAUNCH(a[1]); }
CASE(generateAll) { array<int, 2> a; generate(a.begin(), a.end(), [&] { return n; }); LAUNCH(a[1]); }
CASE(findFirst) { vector<Job> v{{0}, {n}}; LAUNCH(find_if(v.begin(), v.end(), [](Job j) { return j.rows; })->rows); }
CASE(reversed) { vector<int> v{BIG, n}; reverse(v.begin(), v.end()); LAUNCH(v[0]); }
CASE(product) { list<int> l{1, n}; LAUNCH(accumulate(l.begin(), l.end(), 1, multiplies<>())); }
CASE(reduced) { vector<int> v{0, n}; LAUNCH(reduce(v.begin(), v.end())); }
CASE(nextOf) { list<int> l{BIG, n}; LAUNCH(*next(l.begin())); }
CASE(eraseRemove) { vector<int> v{0, n}; v.erase(remove(v.begin(), v.end(), 0), v.end()); LAUNCH(v[0]); }
CASE(sorted) { vector<int> v{BIG, n, BIG}; sort(v.begin(), v.end()); LAUNCH(v[0]); }
CASE(sortedBy) { Job a[] = {{0}, {n}}; stable_sort(a, a + 2, [](const Job &l, const Job &r) { return l.rows > r.rows; }); LAUNCH(a[0].rows); }
CASE(sortedList) { list<int> l{BIG, n}; l.sort(); LAUNCH(l.front()); }
CASE(greatest) { priority_queue<int> q; q.push(0); q.push(n); LAUNCH(q.top()); }
CASE(removedIf) { list<int> l{BIG, n}; l.remove_if([](int v) { return v == BIG; }); LAUNCH(l.front()); }
CASE(flags) { bitset<4> b; b.set(2); LAUNCH(b.test(2) && !b[1] ? n : BIG); }
CASE(quotient) { LAUNCH(ldiv(n, 1).quot); }
CASE(freeBegin) { initializer_list<int> l{n, BIG}; LAUNCH(*begin(l)); }
CASE(constantTable) { static const map<int, int> m{{1, BIG}, {2, 0}}; LAUNCH(n + m.at(2)); }

#if __cplusplus >= 202002L
#include <bit>
#include <ranges>
#include <span>
CASE(subspanOf) { int a[] = {BIG, n}; LAUNCH(span(a).subspan(1)[0]); }
CASE(erasedIf) { vector<int> v{BIG, n}; erase_if(v, [](int e) { return e == BIG; }); LAUNCH(v[0]); }
CASE(bitCast) { LAUNCH(bit_cast<unsigned>(n)); }
CASE(bindFront) { LAUNCH(bind_front(second, BIG)(n)); }
CASE(stopToken) { jthread([](stop_token, int v) { LAUNCH(v); }, n); }
CASE(transformView) { vector<Job> v{{n}}; for (int r : v | views::transform(&Job::rows)) LAUNCH(r); }
CASE(dropView) { array<int, 2> a{BIG, n}; for (int r : a | views::drop(1)) LAUNCH(r); }
CASE(reverseView) { vector<int> v{BIG, n}; for (int r : v | views::reverse | views::take(1)) LAUNCH(r); }
CASE(valuesView) { map<int, int> m{{BIG, n}}; for (int r : m | views::values) LAUNCH(r); }
CASE(rangesMax) { LAUNCH(ranges::max({1, n})); }
CASE(rangesCopy) { vector<int> v{n}, w(1); ranges::copy(v, w.begin()); LAUNCH(w[0]); }
#endif
