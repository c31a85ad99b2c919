// The limits on the work that the engine does.

#ifndef HIP_TIDY_CHECKS_ENGINE_BUDGET_H
#define HIP_TIDY_CHECKS_ENGINE_BUDGET_H

#include <cstddef>
#include <cstdint>

namespace hiptidy::engine {

/// Work is counted in instructions and joined values, so that results do not
/// depend on a clock. Each budget belongs to one function.
namespace budget {
/// A function that has at most this many instructions, with those of all that
/// it calls, runs in its caller's state. A larger one is summarised.
inline constexpr uint32_t InPlace = 1'000;
/// The same for a function of whose loops the caller knows a bound.
inline constexpr uint32_t Unrolled = 20'000;
/// The steps for a function that uses HIP, and for one that does not. Past
/// them, a callee of more than Accessor instructions is summarised if it
/// launches, and most others are skipped. Past twice as many, all are.
inline constexpr uint64_t Function = 150'000, Helper = 30'000;
inline constexpr uint32_t Accessor = 100;
/// The instructions, with those of their callees, of the instantiations of one
/// template that one function calls, or that are entry points. If they have
/// more, only some of them are analysed.
inline constexpr uint64_t Instantiations = 20'000;
/// Added to the steps for each instruction in the function's own body.
inline constexpr uint64_t PerInstruction = 20;
/// For the constructor and setters that prepare an object for a method.
inline constexpr uint64_t Preparation = 50'000;
/// For the iterations of one loop that are run one by one.
inline constexpr uint64_t CountedLoop = 12'000, OpenLoop = 600;
/// The terms that the searches for a witness at one place may look at. A call
/// tree reaches a place many times, with values that are all alike.
inline constexpr uint64_t Search = 100'000;
/// The nodes of a value in a summary, above which it is lost. Results, the
/// sizes of launches, guards and whatever holds a handle or a device may be
/// large.
inline constexpr size_t SmallValue = 96, HandleValue = 600, LargeValue = 2'000;
/// The launches or calls that a summary passes on in full. Of more, a place
/// keeps only Repeats exact ones.
inline constexpr size_t Obligations = 64, Repeats = 4;
/// The operations of a summary, above which all are lost. They cannot be
/// merged, and a function that picks among many kernels has one for each.
inline constexpr size_t Operations = 128;
/// The calls that a summary keeps at each end of a longer stack, and of the
/// story of a value that is passed down it.
inline constexpr size_t StackEnd = 12;
/// The writes of a summary, above which those behind pointers are lost.
inline constexpr size_t Writes = 128;
/// The bytes of a summary's terms, above which it is copied without those that
/// only its run needed.
inline constexpr size_t Compacted = 250'000;
/// The bytes of one function's values. At twice that, it is given up. Also the
/// bytes of summaries that are kept from one task to the next.
inline constexpr size_t Memory = 200'000'000;
inline constexpr unsigned CallDepth = 2'000;
} // namespace budget

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_BUDGET_H
