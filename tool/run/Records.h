// Lists the members of the types that are serialized for workers and the cache.

#ifndef HIP_TIDY_TOOL_RUN_RECORDS_H
#define HIP_TIDY_TOOL_RUN_RECORDS_H

#include "checks/run/Records.h"
#include "tool/project/Unit.h"

namespace hiptidy {

namespace driver {
HIP_TIDY_RECORD(Problem, Where, Message)
HIP_TIDY_RECORD(MissingHeader, Where, Name)
HIP_TIDY_RECORD(Inclusion::Lines, First, Last)
HIP_TIDY_RECORD(Inclusion, File, Skipped)
HIP_TIDY_RECORD(GeneratedHeader, Template, Text)
HIP_TIDY_RECORD(Inference, Directories, Definitions, Includes, Standard,
                Generated)
HIP_TIDY_RECORD(UnitResult, Program, Errors, Missing, Supplied, Inclusions,
                Inferred, Dependencies, MatchedModels)
} // namespace driver

} // namespace hiptidy

#endif // HIP_TIDY_TOOL_RUN_RECORDS_H
