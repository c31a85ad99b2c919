// The members of what goes between processes and into the cache, for archives.

#ifndef HIP_TIDY_TOOL_DRIVER_RECORDS_H
#define HIP_TIDY_TOOL_DRIVER_RECORDS_H

#include "checks/ir/Archive.h"
#include "tool/driver/Unit.h"

namespace hiptidy {

HIP_TIDY_RECORD(Location, File, Line, Column)
HIP_TIDY_RECORD(Note, Where, Message)
HIP_TIDY_RECORD(Scenario, Kind, Call, Detail, Grid, Block, Cluster, Axis, Limit,
                Largest, Captured, OwnerDevice, CurrentDevice, SharedBytes,
                Mode, OtherThread, Attribute)
HIP_TIDY_RECORD(Edit, Where, Old, New)
HIP_TIDY_RECORD(Finding, Check, Where, Message, Notes, Function, Reproducer,
                Fix, Cause)
HIP_TIDY_RECORD(Gap, Why, Where, Message)
HIP_TIDY_RECORD(Report, Findings, Gaps, Launches)
HIP_TIDY_RECORD(JobResult, Findings, Covered, Failure)
HIP_TIDY_RECORD(Options, Strict, AssumeCaptured, Target, SmallCounts)

namespace engine {
HIP_TIDY_RECORD(Coverage, Reached, Escaped, Exhausted, Freezers)
} // namespace engine

namespace hip {
HIP_TIDY_RECORD(Release, Major, Minor)
HIP_TIDY_RECORD(Releases, First, Last)
HIP_TIDY_RECORD(Target, Versions, GpuSet, SharedBytes)
} // namespace hip

namespace driver {
HIP_TIDY_RECORD(Problem, Where, Message)
HIP_TIDY_RECORD(MissingHeader, Where, Name)
HIP_TIDY_RECORD(Visit::Lines, First, Last)
HIP_TIDY_RECORD(Visit, File, Skipped)
HIP_TIDY_RECORD(GeneratedHeader, Template, Text)
HIP_TIDY_RECORD(Inference, Directories, Definitions, Includes, Standard,
                Generated)
HIP_TIDY_RECORD(UnitResult, Program, Errors, Missing, Supplied, Visits,
                Inferred, Observed)
} // namespace driver

} // namespace hiptidy

#endif // HIP_TIDY_TOOL_DRIVER_RECORDS_H
