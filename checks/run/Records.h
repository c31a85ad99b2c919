// The members of an analysis's options and results, for archives.

#ifndef HIP_TIDY_CHECKS_RUN_RECORDS_H
#define HIP_TIDY_CHECKS_RUN_RECORDS_H

#include "checks/ir/Archive.h"
#include "checks/run/Analysis.h"

namespace hiptidy {

HIP_TIDY_RECORD(Location, File, Line, Column)
HIP_TIDY_RECORD(Note, Where, Message)
HIP_TIDY_RECORD(Scenario, Kind, Call, Detail, Grid, Block, Cluster, Axis, Limit,
                Largest, Captured, OwnerDevice, CurrentDevice, SharedBytes,
                Mode, OtherThread, Attribute)
HIP_TIDY_RECORD(Edit, Where, Old, New)
HIP_TIDY_RECORD(Finding, Check, Where, Message, Notes, Function, Reproducer,
                Fix, Cause, FailingInputs, Grid)
HIP_TIDY_RECORD(Gap, Why, Where, Message)
HIP_TIDY_RECORD(Judgement, Where, Check, Result, Cause, Notes, Warning,
                IsFromHint)
HIP_TIDY_RECORD(Report, Findings, Gaps, Launches, Judgements)
HIP_TIDY_RECORD(JobResult, Findings, Judgements, Covered, Failure)
HIP_TIDY_RECORD(Options, Strict, AssumeCaptured, Target, Hints, Why)

namespace engine {
HIP_TIDY_RECORD(Coverage, Reached, Escaped, Exhausted, GlobalWriters,
                GlobalReaders, SizeReaders, HandleSites)
} // namespace engine

namespace ir {
HIP_TIDY_RECORD(Hints, Words)
} // namespace ir

namespace hip {
HIP_TIDY_RECORD(Release, Major, Minor)
HIP_TIDY_RECORD(Releases, First, Last)
HIP_TIDY_RECORD(Target, Versions, GpuSet, SharedBytes)
} // namespace hip

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_RUN_RECORDS_H
