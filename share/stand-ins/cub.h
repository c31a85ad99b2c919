// Stands in for hipCUB, under both its name and CUB's.
#pragma once
#pragma clang system_header

#ifndef cub
#define cub hipcub
#endif

// An installed hipCUB has this header, and no stand-in is made for a test of it.
#if __has_include(<hipcub/hipcub_version.hpp>)
#include <hipcub/hipcub.hpp>
#else
#include <hip/hip_runtime.h>

#include <iterator>
#include <limits>

#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CubDebugExit(...) ((__VA_ARGS__) ? __builtin_abort() : (void)0)

namespace hipcub {
#define HIP_TIDY_EACH(Name) struct Name { template <class T> __host__ __device__ T operator()(const T &, const T &) const; };
HIP_TIDY_EACH(Sum) HIP_TIDY_EACH(Max) HIP_TIDY_EACH(Min) HIP_TIDY_EACH(ArgMax) HIP_TIDY_EACH(ArgMin)
#undef HIP_TIDY_EACH
struct Equality { template <class T> __host__ __device__ bool operator()(const T &, const T &) const; };
struct NullType {};
template <int N> struct Int2Type { enum { VALUE = N }; };
template <int N> struct Log2 { enum { VALUE = N <= 1 ? 0 : 32 - __builtin_clz(N - 1) }; };
template <class T> struct Uninitialized { T value; __host__ __device__ T &Alias(); };
template <class T> struct DoubleBuffer {
  T *d_buffers[2];
  int selector;
  DoubleBuffer();
  DoubleBuffer(T *, T *);
  T *Current(), *Alternate();
};
#define HIP_TIDY_EACH(Name)                                                    \
  template <class T, class...> struct Name {                                   \
    template <class... A> __host__ __device__ Name(A...);                      \
    __host__ __device__ Name operator+(ptrdiff_t) const;                       \
    __host__ __device__ T operator*() const, operator[](ptrdiff_t) const;      \
  };
HIP_TIDY_EACH(CountingInputIterator) HIP_TIDY_EACH(ConstantInputIterator) HIP_TIDY_EACH(TransformInputIterator)
#undef HIP_TIDY_EACH
template <class T> struct FpLimits { static __host__ __device__ T Max(), Lowest(); };
__device__ unsigned LaneId();
template <int, class T, class... A> __device__ T ShuffleIndex(T, A...);
template <class K, class V> struct KeyValuePair {
  K key;
  V value;
  KeyValuePair() = default;
  __host__ __device__ KeyValuePair(const K &key, const V &value) : key(key), value(value) {}
};
enum BlockReduceAlgorithm { BLOCK_REDUCE_RAKING, BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_WARP_REDUCTIONS };
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm { BLOCK_LOAD_DIRECT, BLOCK_LOAD_STRIPED, BLOCK_LOAD_VECTORIZE, BLOCK_LOAD_TRANSPOSE, BLOCK_LOAD_WARP_TRANSPOSE };
enum BlockStoreAlgorithm { BLOCK_STORE_DIRECT, BLOCK_STORE_STRIPED, BLOCK_STORE_VECTORIZE, BLOCK_STORE_TRANSPOSE, BLOCK_STORE_WARP_TRANSPOSE };

#define HIP_TIDY_EACH(name) template <class... A> __device__ void name(A &&...);
template <class T> struct Collective {
  struct TempStorage { T value; };
  __device__ Collective();
  __device__ Collective(TempStorage &);
  template <class... A> __device__ T Reduce(A &&...);
  template <class... A> __device__ T Sum(A &&...);
  HIP_TIDY_EACH(InclusiveSum) HIP_TIDY_EACH(ExclusiveSum) HIP_TIDY_EACH(InclusiveScan) HIP_TIDY_EACH(ExclusiveScan)
  HIP_TIDY_EACH(Load) HIP_TIDY_EACH(Store) HIP_TIDY_EACH(Sort) HIP_TIDY_EACH(SortDescending)
  HIP_TIDY_EACH(SortBlockedToStriped) HIP_TIDY_EACH(SortDescendingBlockedToStriped) HIP_TIDY_EACH(BlockedToStriped)
  HIP_TIDY_EACH(StripedToBlocked) HIP_TIDY_EACH(FlagHeads) HIP_TIDY_EACH(FlagTails)
};
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(Name) template <class T, auto...> struct Name : Collective<T> { using Collective<T>::Collective; };
HIP_TIDY_EACH(BlockReduce) HIP_TIDY_EACH(BlockScan) HIP_TIDY_EACH(BlockLoad) HIP_TIDY_EACH(BlockStore)
HIP_TIDY_EACH(BlockExchange) HIP_TIDY_EACH(WarpReduce) HIP_TIDY_EACH(WarpScan) HIP_TIDY_EACH(BlockDiscontinuity)
HIP_TIDY_EACH(WarpLoad) HIP_TIDY_EACH(WarpStore)
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(Name)                                                    \
  template <class K, int, int, class V = NullType, auto...> struct Name : Collective<K> { using Collective<K>::Collective; };
HIP_TIDY_EACH(BlockRadixSort) HIP_TIDY_EACH(BlockMergeSort)
#undef HIP_TIDY_EACH

#define HIP_TIDY_ALGORITHM(name, ...)                                          \
  template <class A, class B, class C = int, class D = int, class E = int, class F = int, class G = int> \
  static hipError_t name(void *d_temp_storage, size_t &, A, B, __VA_ARGS__, hipStream_t = 0, bool = false);
// A sort takes arrays to read and to write, or double buffers.
#define HIP_TIDY_SORT(name, Parameters, ...)                                   \
  template <class K, class V = int, class O = int, class P = int>              \
  static hipError_t name(void *d_temp_storage, size_t &, HIP_TIDY_UNPACK Parameters, __VA_ARGS__, hipStream_t = 0, bool = false);
#define HIP_TIDY_UNPACK(...) __VA_ARGS__
#define HIP_TIDY_SORTS(order, ...)                                             \
  HIP_TIDY_SORT(SortKeys##order, (const K *, K *), __VA_ARGS__)                \
  HIP_TIDY_SORT(SortKeys##order, (DoubleBuffer<K> &), __VA_ARGS__)             \
  HIP_TIDY_SORT(SortPairs##order, (const K *, K *, const V *, V *), __VA_ARGS__) \
  HIP_TIDY_SORT(SortPairs##order, (DoubleBuffer<K> &, DoubleBuffer<V> &), __VA_ARGS__)
#define HIP_TIDY_SORTER(Name, ...) struct Name { HIP_TIDY_SORTS(, __VA_ARGS__) HIP_TIDY_SORTS(Descending, __VA_ARGS__) };
struct DeviceReduce {
  HIP_TIDY_ALGORITHM(Sum, C) HIP_TIDY_ALGORITHM(Max, C) HIP_TIDY_ALGORITHM(Min, C) HIP_TIDY_ALGORITHM(ArgMax, C)
  HIP_TIDY_ALGORITHM(ArgMin, C) HIP_TIDY_ALGORITHM(Reduce, C, D, E) HIP_TIDY_ALGORITHM(ReduceByKey, C, D, E, F, G)
};
struct DeviceScan {
  HIP_TIDY_ALGORITHM(InclusiveSum, C) HIP_TIDY_ALGORITHM(ExclusiveSum, C) HIP_TIDY_ALGORITHM(InclusiveScan, C, D)
  HIP_TIDY_ALGORITHM(ExclusiveScan, C, D, E) HIP_TIDY_ALGORITHM(InclusiveSumByKey, C, D, E = {})
};
HIP_TIDY_SORTER(DeviceRadixSort, int64_t, int = 0, int = 0)
HIP_TIDY_SORTER(DeviceSegmentedRadixSort, int64_t, int64_t, O, P, int = 0, int = 0)
HIP_TIDY_SORTER(DeviceSegmentedSort, int64_t, int64_t, O, P)
struct DeviceMergeSort { HIP_TIDY_ALGORITHM(SortKeys, C) HIP_TIDY_ALGORITHM(SortPairs, C, D) };
struct DevicePartition { HIP_TIDY_ALGORITHM(Flagged, C, D, E) HIP_TIDY_ALGORITHM(If, C, D, E) };
struct DeviceHistogram { HIP_TIDY_ALGORITHM(HistogramEven, C, D, E, F) };
struct DeviceSelect { HIP_TIDY_ALGORITHM(Flagged, C, D, E) HIP_TIDY_ALGORITHM(If, C, D, E) HIP_TIDY_ALGORITHM(Unique, C, D) };
struct DeviceRunLengthEncode { HIP_TIDY_ALGORITHM(Encode, C, D, E) };
struct DeviceSegmentedReduce {
  HIP_TIDY_ALGORITHM(Sum, C, D, E) HIP_TIDY_ALGORITHM(Max, C, D, E) HIP_TIDY_ALGORITHM(Min, C, D, E)
  HIP_TIDY_ALGORITHM(Reduce, C, D, E, F, G)
};
#undef HIP_TIDY_SORTER
#undef HIP_TIDY_SORTS
#undef HIP_TIDY_UNPACK
#undef HIP_TIDY_SORT
#undef HIP_TIDY_ALGORITHM
} // namespace hipcub
#endif
