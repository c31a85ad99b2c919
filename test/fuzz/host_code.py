"""Generates odd but valid host code."""

from grammar import Grammar

PRELUDE = """\
#include <hip/hip_runtime_api.h>
__global__ void kernel(int *, long);
__global__ void __launch_bounds__(256) bounded(int *, long) {}
long opaque(long);
void escape(const void *);
extern int shared;
extern hipStream_t streams[8];
"""
LIBRARY = """\
#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <tuple>
#include <vector>
"""
CLASSES = """\
struct Guard {
  int old;
  explicit Guard(int device) { hipGetDevice(&old); hipSetDevice(device); }
  ~Guard() { hipSetDevice(old); }
};
struct Base {
  int device = 0;
  unsigned bits : 5;
  hipStream_t stream;
  virtual ~Base() {}
  virtual long size(long n) { return n + bits; }
};
struct Derived : virtual Base {
  long size(long n) override { kernel<<<dim3(1, n), 64, 0, stream>>>(0, n); return device; }
};
struct Pair { long first; unsigned short second; };
union Pun { long whole; int halves[2]; };
template <int N, class... T> long fold(T... values) {
  if constexpr (N > 0) return fold<N - 1>(values..., N); else return (0 + ... + values);
}
template <class F> auto twice(F f, long n) { f(n); return f(n + 1); }
"""
PARAMETERS = "(int a, unsigned long b, hipStream_t s, int *p)"
LOCALS = """\
  int i = a, d = 0, table[4] = {1, 2}; unsigned char c = b; long l = 1; unsigned u;
  dim3 grid; hipStream_t t = nullptr; hipEvent_t e;
"""


class HostCode(Grammar):
    """Code that needs no class and no library, and so lowers to a few bytes."""

    prelude = PRELUDE
    locals = LOCALS
    rules = {
        "number": ["0", "1", "2", "64", "256", "1024", "65535", "65536", "-1", "2147483647",
                   "4294967295u", "(1l << 40)", "(-9223372036854775807l - 1)", "~0ul"],
        "type": ["bool", "char", "short", "int", "unsigned", "long", "unsigned long", "__int128",
                 "_BitInt(7)", "unsigned _BitInt(33)"],
        "place": ["a", "b", "i", "d", "c", "l", "u", "grid.y", "shared", "(*p)", ...,
                  "i", "l", "table[$value]", "p[$value]", "($value ? i : d)"],
        "operator": "+ - * / % << >> & | ^".split(),
        "relation": "< <= > >= == != && || ,".split(),
        "value": [
            "$place", "$place", "$number", ...,
            "($value $operator $value)", "($value $operator $number)", "($value $relation $value)",
            "($value $relation $number)", "($value ? $value : $value)", "($value ?: $value)",
            "(long)($type)$value", "(- $value)", "(~$value)", "(!$value)", "($place++)",
            "($place $operator= $value)", "opaque($value)", "(long)($value / 2.5)",
            "(p + $value - table)", "(long)$stream", "({ $simple $value; })", "$call",
            "__builtin_expect($value, 1)", "(($value + 255) / 256)"],
        "stream": ["s", "t", "t", "(hipStream_t)0", ..., "s", "streams[d]", "streams[$value]",
                   "($value ? $stream : $stream)"],
        "dim": ["grid", "dim3(64)", "dim3($value)", "dim3(1, $value)", "dim3($value, 2, $value)"],
        "kernel": ["kernel", "bounded"],
        "launch": [
            "$kernel<<<$dim, $dim>>>(p, $value);", "$kernel<<<$dim, 64, $value, $stream>>>(p, 0);",
            "hipLaunchKernel((void *)$kernel, $dim, $dim, nullptr, $value, $stream);",
            "{ void *args[] = {&p, &l};"
            " hipLaunchCooperativeKernel((void *)$kernel, $dim, $dim, args, 0, $stream); }",
            "hipModuleLaunchKernel(0, $value, $value, 1, $value, 1, 1, 0, $stream, 0, 0);",
            "{ hipLaunchAttribute with[2] = {{hipLaunchAttributeClusterDimension}};"
            " with[0].val.clusterDim.x = $value; with[$value].id = hipLaunchAttributeCooperative;"
            " hipLaunchConfig_t config{$dim, $dim, 0, $stream, with, (unsigned)$value};"
            " hipLaunchKernelExC(&config, (void *)$kernel, nullptr); }"],
        "hip": [
            "hipGetDevice(&d);", "hipSetDevice($value);", "hipSetDevice(d);",
            "hipGetDeviceCount(&i);", "hipStreamCreate(&t);", "hipStreamCreate(streams + $value);",
            "hipStreamCreateWithFlags(&t, $value);", "hipStreamGetDevice($stream, &d);",
            "hipEventCreate(&e);", "hipEventRecord(e, $stream);",
            "hipStreamWaitEvent($stream, e, 0);", "hipStreamSynchronize($stream);",
            "hipStreamBeginCapture($stream, (hipStreamCaptureMode)($value & 1));",
            "hipStreamBeginCapture(s, hipStreamCaptureModeGlobal);",
            "hipStreamEndCapture($stream, nullptr);", "hipMalloc((void **)&p, $value);",
            "hipMemset(p, 0, $value);", "hipDeviceSynchronize();",
            "{ hipStreamCaptureStatus is; hipStreamIsCapturing($stream, &is); i = is; }",
            "{ auto mode = hipStreamCaptureModeRelaxed;"
            " hipThreadExchangeStreamCaptureMode(&mode); }",
            "hipDeviceGetAttribute(&i, hipDeviceAttributeMaxGridDimY, d);",
            "{ hipDeviceProp_t has; hipGetDeviceProperties(&has, d); i = has.maxGridSize[$value];"
            " int warp_size = strcmp(has.gcnArchName, \"gfx942\") ? 32 : 64; l = warp_size; }",
            "{ ncclComm_t all[2]; ncclCommInitAll(all, 2, 0);"
            " ncclAllReduce(p, p, 1, 0, 0, all[$value], $stream); }",
            "ncclGroupStart();", "ncclGroupEnd();"],
        "simple": ["$place = $value;", "$place = $value;", "grid = $dim;", "t = $stream;",
                   "p = &table[$value];", "escape(&$place);", "$launch", "$launch", "$hip", "$hip"],
        "statement": [
            "$simple", "$simple", "$simple", "$jump", ...,
            "{ $statement $statement }", "{ $statement $statement $statement }",
            "if ($value) { $statement }", "if ($value) { $statement } else { $statement }",
            "while ($value) { $body }", "do { $body } while ($value);", "for (;;) { $body }",
            "for (i = 0; i < $value; i += $number) { $body }",
            "for (d = 0; d < 2; ++d) { hipSetDevice(d); $body }",
            "switch ($value) { case 0: $statement case 2 ... 5: while ($value) { $body"
            " case 1: $statement } break; default: $statement }",
            "$label $statement", "$scope"],
        "scoped": [
            "try { $statement } catch (int n) { i = n; $statement } catch (...) { $statement }",
            "{ static int once = $value; thread_local hipStream_t kept = $stream;"
            " l = once; t = kept; $statement }",
            "for (int &each : table) { each = $value; $body }",
            "if (long n = $value; n > $number) { l = n; $statement }",
            "{ char sized[$value + (long)a * 0 + 1]; l = sizeof sized; $statement }",
            "l = [&](auto n) -> long { $lambda_body }($value);",
            "{ auto f = [=](long n) mutable -> long { $lambda_body }; l = f(1) + f($value); }"],
    }

    def __init__(self, seed):
        super().__init__(seed)
        self.functions = self.current = self.labels = 0
        self.jumps = []
        self.takes_labels = False

    def within(self, text, **state):
        outer = {name: getattr(self, name) for name in state}
        vars(self).update(state)
        text = self.expand(text)
        vars(self).update(outer)
        return text

    def body(self):
        return self.within("$statement $statement", jumps=self.jumps + ["break;", "continue;"])

    def lambda_body(self):
        return self.within("i = n; $statement return $value;", jumps=["return 0;"])

    def scope(self):
        """No jump may enter one."""
        return self.within("$scoped", takes_labels=False)

    def jump(self):
        return self.expand(self.random.choice(["if ($value) "] * 7 + [""])
                           + self.random.choice(self.jumps))

    def label(self):
        if not self.takes_labels or self.labels == 3:
            return ""
        self.labels += 1
        return f"label{self.labels}:"

    def call(self):
        # If any could call any other, each would use up its budget.
        callee = min(self.current // 2 * 2 + self.random.randrange(2), self.functions - 1)
        return self.expand(f"f{callee}($value, $value, $stream, p)")

    def function(self, index, statements, room):
        self.current = index
        self.labels = 0
        self.takes_labels = True
        self.jumps = ["return $value;", "throw 1;", "goto label1;", "goto label2;", "goto label3;"]
        text = self.expand("  $statement\n" * statements, room)
        text += "".join(self.label() for _ in range(3))
        return f"long f{index}{PARAMETERS} {{\n{self.locals}{text} return l;\n}}\n"

    def program(self, functions, statements, room, defined=None):
        self.functions = functions
        return (self.prelude + "".join(f"long f{i}{PARAMETERS};\n" for i in range(functions))
                + "".join(self.function(i, statements, room)
                          for i in defined or range(functions)))


def extended(base, **more):
    return {name: choices + more.get(name, []) for name, choices in base.rules.items()}


class ClassCode(HostCode):
    prelude = PRELUDE + CLASSES
    locals = LOCALS + "  Derived own; Base *object = &own; Pair pair{a, 2}; Pun pun;\n"
    rules = extended(
        HostCode,
        place=["pair.first", "object->device", "pun.halves[1]", "(pair.*&Pair::second)"],
        value=["object->size($value)", "fold<2>($value, $value)", "(long)(own.bits += $value)",
               "(object->*&Base::size)($value)", "pun.whole"],
        stream=["object->stream"],
        simple=["object = $value ? new Base : (Base *)p;", "delete object;", "Guard{d};",
                "pair = {(long)$value};", "own.stream = $stream;"],
        scoped=["{ Guard guard($value); $statement $statement }",
                "{ auto &[one, two] = pair; one = $value; i = two; $statement }",
                "twice([&](long n) -> long { $lambda_body }, $value);"])


class LibraryCode(ClassCode):
    prelude = LIBRARY + ClassCode.prelude
    locals = ClassCode.locals + """\
  std::vector<long> list{1, a}; std::vector<hipStream_t> pool(b); std::map<int, hipStream_t> by;
  std::optional<int> maybe; std::array<int, 3> three{}; std::function<long(long)> later = opaque;
"""
    rules = extended(
        ClassCode,
        place=["list[$value]", "list.back()", "(*maybe)", "three.at($value)", "(*list.begin())"],
        value=["std::min<long>($value, $value)", "std::max({1l, (long)$value})", "list.size()",
               "std::clamp<int>($value, 1, $value)", "maybe.value_or($value)", "later($value)",
               "by.count($value)", "(by.find(d) == by.end())"],
        stream=["pool[$value]", "by[d]", "pool.front()"],
        simple=["list.push_back($value);", "list.resize($value);", "list.clear();",
                "pool.emplace_back($stream);", "by[$value] = $stream;", "by.emplace(d, t);",
                "maybe = $value;", "maybe.reset();", "std::swap(i, d);", "list = {l, l};",
                "std::tie(i, l) = std::make_pair($value, $value);"],
        scoped=["for (hipStream_t each : pool) { t = each; $body }",
                "for (auto &[key, each] : by) { d = key; t = each; $body }",
                "later = [&](long n) -> long { $lambda_body };",
                "std::thread([&](long n) -> long { $lambda_body }, $value).join();",
                "{ static std::once_flag flag;"
                " std::call_once(flag, [&](long n) -> long { $lambda_body }, 1); }",
                "{ auto held = std::make_unique<Guard>($value); $statement }"])
