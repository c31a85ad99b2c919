// Recipes for faults that lie in the order of device, stream and capture calls.

#include "checks/hip/Api.h"
#include "checks/hip/Capture.h"
#include "tool/companions/Recipes.h"

using namespace llvm;
using namespace hiptidy::hip;

namespace hiptidy::companions {

Recipe foreignStream(const Scenario &S, Templates &Sections) {
  const bool OnThread = S.Detail == "fresh-thread";
  Sections.set("WANTED", OnThread || S.CurrentDevice > 0 ? "1" : "0");
  // In these two the stream is the current device's, and no call fails.
  if (OnThread || S.Detail == "owner") {
    Sections.set("USE", "${use-on-wanted-device}");
    return {S.Detail, everywhere, "the kernel ran on device {{.*}}"};
  }
  if (S.Detail == "function")
    return {"foreign-function", onAmd(Releases{})};
  if (S.Detail == "graph") {
    Sections.set("LAUNCH", "${hipGraphAddKernelNode}${amd-only}");
    return {"mismatch", onAmd(Releases{{7, 2}, {7, 2}}), "crashed: {{.*}}"};
  }
  const std::string Body =
      S.Detail == "stream" || S.Detail == "event" ? "mismatch" : S.Detail;
  if (StringRef(S.Call).starts_with("hipEvent")) {
    Sections.set("USE", "${use-for-event}");
    return {Body, everywhere};
  }
  // A function handle has code for one device only, in every release.
  if (StringRef(S.Call).contains("Module"))
    return {Body, everywhere};
  return {Body, onNvidiaAnd(StreamMustBeCurrent)};
}

Expected<Recipe> deadlock(const Scenario &S, Templates &Sections) {
  if (S.Detail == "collective")
    return createStringError("it takes RCCL, and a hang that nothing bounds");
  const bool ByNullStream = S.Detail == "ordered";
  Sections.set("SECOND", ByNullStream ? "nullptr" : "makeStream()");
  Sections.set("CALL", ByNullStream ? "" : "${" + S.Call + "}");
  return Recipe{"deadlock", everywhere, "the work covered 1 of 2 elements"};
}

Expected<Recipe> lostFeature(const Scenario &S, const LaunchForm &Form,
                             Templates &Sections) {
  const auto Losing = [&](Feature What, StringRef Failure,
                          StringRef Body = "captured-launch") {
    return Recipe{Body.str(), onAmd(lostInCapture(What, Form)), Failure.str()};
  };
  if (S.Detail == "cluster") {
    const bool ShapeKnown = S.Cluster != Scenario{}.Cluster;
    Sections.set("CLUSTER", ShapeKnown ? extents(S.Cluster) : "2, 1, 1");
    Sections.set("KERNEL", "noteCluster");
    Sections.set("SETUP", "${cluster-attribute}");
    Sections.set("ATTRIBUTES", "&Attribute, 1");
    return Losing(Feature::Cluster, "the blocks saw clusters of 1, not {{.*}}",
                  "captured-cluster");
  }
  if (S.Detail == "cooperative") {
    Sections.set("PRELUDE", "${cooperative-kernel}\n");
    Sections.set("KERNEL", "together");
    Sections.set("EXPECT", "\n  expectDispatchedCooperatively();");
    return Losing(Feature::Cooperative,
                  "{{.* not launched cooperatively|the work covered 0 .*}}");
  }
  if (S.Detail == "any-order") {
    Sections.set("FLAGS", "hipExtAnyOrderLaunch");
    Sections.set("EXPECT", "${expect-any-order}");
    return Losing(Feature::AnyOrder, "the kernel waited for {{.*}}");
  }
  if (S.Detail == "stop-event") {
    Sections.set("PRELUDE", "hipEvent_t Start, Stop;\n");
    Sections.set("PREPARE", "${make-events}");
    Sections.set("EVENTS", "nullptr, Stop");
    Sections.set("EXPECT", "${expect-timed}");
    return Losing(Feature::StopEvent, "hipEventElapsedTime returned {{.*}}");
  }
  if (S.Detail == "partial-block") {
    // A block of one thread has no part to lose.
    Sections.set("BLOCK", Twine(std::max<uint64_t>(S.Block[X], 2)));
    Sections.set("work-items", "WorkItems, 1, 1");
    return Losing(Feature::PartialBlock, "the work covered 7 of 8 elements",
                  "partial-block");
  }
  return createStringError("the " + S.Detail +
                           " hint changes only the speed, "
                           "so no program can see that it is lost");
}

Expected<Recipe> escapedWork(const Scenario &S, Templates &Sections) {
  const std::string Failure = "the work covered 4 of 8 elements";
  if (S.Detail != "call") {
    Sections.set("STREAM", S.Detail == "null-stream" ? "nullptr" : "Other");
    return Recipe{"escaped-work", everywhere, Failure};
  }
  if (!findLaunchForm(S.Call))
    return createStringError(
        "'" + S.Call +
        "' runs no kernel that would show whether it is in the graph");
  Sections.set("STREAM", "Stream");
  return Recipe{"escaped-work", onAmd(escapesCapture(S.Call)), Failure};
}

Expected<Recipe> illegalCall(const Scenario &S, Templates &Sections) {
  constexpr StringLiteral Modes[] = {"Global", "ThreadLocal", "Relaxed"};
  Sections.set("MODE", Modes[S.Mode]);
  Sections.set("INVOKE", S.OtherThread ? "std::thread(Call).join()" : "Call()");
  const std::string Failure = S.Call + " returned hipError{{.*}}Capture{{.*}}";
  const LaunchForm *Form = findLaunchForm(S.Call);
  if (!Form) {
    Sections.set("CALL", "${" + S.Call + "}");
    Releases Versions{Future};
    for (const Effect &Forbid : findEntry(S.Call)->all(Effect::Forbid))
      Versions.First = std::min(Versions.First, Forbid.In.First);
    return Recipe{"illegal-call", onNvidiaAnd(Versions), Failure};
  }
  if (Form->Passing != Layout::StructArray)
    return createStringError("it takes the prefetch hint of HIP 7.14");
  // The releases that do not refuse such a launch leave it out of the graph.
  Sections.set("CALL", "  launch(Out, 0, 8, 64, Stream);");
  return Recipe{"illegal-call",
                [Escapes = onAmd(escapesCapture(S.Call))](const Target &T) {
                  return T.includes({}) && !Escapes(T);
                },
                Failure};
}

} // namespace hiptidy::companions
