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

#include <limits>

namespace hipcub {
#define HIP_TIDY_EACH(Name) struct Name { template <class T> __host__ __device__ T operator()(const T &, const T &) const; };
HIP_TIDY_EACH(Sum) HIP_TIDY_EACH(Max) HIP_TIDY_EACH(Min) HIP_TIDY_EACH(ArgMax) HIP_TIDY_EACH(ArgMin)
#undef HIP_TIDY_EACH
struct NullType {};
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
  HIP_TIDY_EACH(StripedToBlocked)
};
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(Name) template <class T, auto...> struct Name : Collective<T> { using Collective<T>::Collective; };
HIP_TIDY_EACH(BlockReduce) HIP_TIDY_EACH(BlockScan) HIP_TIDY_EACH(BlockLoad) HIP_TIDY_EACH(BlockStore)
HIP_TIDY_EACH(BlockExchange) HIP_TIDY_EACH(WarpReduce) HIP_TIDY_EACH(WarpScan)
#undef HIP_TIDY_EACH
template <class K, int, int, class V = NullType, auto...> struct BlockRadixSort : Collective<K> {
  using Collective<K>::Collective;
};

#define HIP_TIDY_ALGORITHM(name, ...)                                          \
  template <class A, class B, class C = int, class D = int, class E = int, class F = int> \
  static hipError_t name(void *d_temp_storage, size_t &, A, B, __VA_ARGS__, hipStream_t = 0, bool = false);
struct DeviceReduce {
  HIP_TIDY_ALGORITHM(Sum, C) HIP_TIDY_ALGORITHM(Max, C) HIP_TIDY_ALGORITHM(Min, C) HIP_TIDY_ALGORITHM(ArgMax, C)
  HIP_TIDY_ALGORITHM(ArgMin, C) HIP_TIDY_ALGORITHM(Reduce, C, D, E)
};
struct DeviceScan {
  HIP_TIDY_ALGORITHM(InclusiveSum, C) HIP_TIDY_ALGORITHM(ExclusiveSum, C) HIP_TIDY_ALGORITHM(InclusiveScan, C, D)
  HIP_TIDY_ALGORITHM(ExclusiveScan, C, D, E)
};
struct DeviceRadixSort {
  HIP_TIDY_ALGORITHM(SortKeys, C, int = 0, int = 0) HIP_TIDY_ALGORITHM(SortKeysDescending, C, int = 0, int = 0)
  HIP_TIDY_ALGORITHM(SortPairs, C, D, E, int = 0, int = 0)
  HIP_TIDY_ALGORITHM(SortPairsDescending, C, D, E, int = 0, int = 0)
};
struct DeviceSelect { HIP_TIDY_ALGORITHM(Flagged, C, D, E) HIP_TIDY_ALGORITHM(If, C, D, E) HIP_TIDY_ALGORITHM(Unique, C, D) };
struct DeviceRunLengthEncode { HIP_TIDY_ALGORITHM(Encode, C, D, E) };
struct DeviceSegmentedReduce { HIP_TIDY_ALGORITHM(Sum, C, D, E) HIP_TIDY_ALGORITHM(Max, C, D, E) };
#undef HIP_TIDY_ALGORITHM
} // namespace hipcub
#endif
