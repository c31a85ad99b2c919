// Stands in for the profilers' markers, NVTX and ROCTX. They have empty bodies,
// since they change nothing that the checks follow.
#pragma once
#pragma clang system_header

#define HIP_TIDY_MARKERS(p)                                                    \
  static inline int p##RangePushA(const char *text) { return 0; }              \
  static inline int p##RangePush(const char *text) { return 0; }               \
  static inline int p##RangePop(void) { return 0; }                            \
  static inline void p##MarkA(const char *text) {}                             \
  static inline void p##Mark(const char *text) {}
// A project may have mapped these names itself.
#ifndef nvtxRangePop
HIP_TIDY_MARKERS(nvtx)
#endif
#ifndef roctxRangePush
HIP_TIDY_MARKERS(roctx)
#endif
