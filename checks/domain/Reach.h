// Whether a whole path can be taken, including the conditions that have nothing
// to do with a goal.

#ifndef HIP_TIDY_CHECKS_DOMAIN_REACH_H
#define HIP_TIDY_CHECKS_DOMAIN_REACH_H

#include "checks/domain/Path.h"

namespace hiptidy::domain {

enum class Reach { Never, Unknown, Shown };

Reach reach(Terms &Make, const Path &P);

} // namespace hiptidy::domain

#endif // HIP_TIDY_CHECKS_DOMAIN_REACH_H
