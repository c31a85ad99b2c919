// CUDA's cooperative groups have the same names as HIP's.

#include <cooperative_groups.h>
