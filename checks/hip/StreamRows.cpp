// The rows for streams, events and captures.

#include "checks/hip/Rows.h"

using namespace llvm;

namespace hiptidy::hip::rows {

static void addStreams(Table &T) {
  const Effects Stream = does(UseStream, 0);
  T.add({"hipStreamCreate", "hipExtStreamCreateWithCUMask"},
        creates(Object::Stream));
  T.add({"hipStreamCreateWithFlags", "hipStreamCreateWithPriority"},
        creates(Object::Stream, 1));
  // CUDA does not wait here, and HIP does not promise to.
  T.add({"hipStreamDestroy"},
        Stream + destroys(Object::Stream).shownBy("hip_stream.cpp"));
  T.add({"hipStreamGetDevice"}, Stream + does(GetOwner, 0, 1));
  T.add({"hipGetStreamDeviceId"}, Stream + does(GetOwner, 0, ReturnValue));

  const Effects NotCaptured =
      (invalidates(Ban::OnCapturingStream).in({{6, 2}}) +
       fails(Ban::OnCapturingStream, Unsupported).in({Oldest, {6, 1}}) +
       invalidates(Ban::OnStreamByMode).in({{6, 4}}))
          .alsoOnNvidia()
          .shownBy("StreamCaptureOngoing in hip_stream.cpp");
  T.add({"hipStreamSynchronize"}, Stream + does(BlockOnStream) + NotCaptured);
  T.add({"hipStreamQuery"}, Stream + does(Poll) + NotCaptured);
  T.add({"hipStreamSetAttribute"},
        Stream + forbiddenOnStream().in({{7, 2}}).shownBy(RunOn72));

  T.add({"hipLaunchHostFunc"}, enqueuesOn(0) + does(CallHost, 1, 2));
  T.add({"hipStreamAddCallback"},
        enqueuesOn(0) + does(CallHost, 1, 2) +
            does(Escape).in({{6, 4}, {6, 4}}).shownBy("a run on 6.4.3") +
            (invalidates(Ban::OnCapturingStream) +
             invalidates(Ban::OnNullStreamBesideBlockingCapture, Implicit))
                .in({{7, 0}})
                .shownBy("hipStreamAddCallback_common in hip_stream.cpp"));

  const Effects Escapes = does(Escape)
                              .in({Oldest, {7, 14}})
                              .shownBy("the changelog of 7.15, and runs");
  const Extent Word{.ElementSize = 4, .IsSingle = true},
      Long{.ElementSize = 8, .IsSingle = true};
  T.add({"hipStreamWaitValue32"}, enqueuesOn(0) + reads(1, Word) + Escapes);
  T.add({"hipStreamWaitValue64"}, enqueuesOn(0) + reads(1, Long) + Escapes);
  T.add({"hipStreamWriteValue32"}, enqueuesOn(0) + writes(1, Word) + Escapes);
  T.add({"hipStreamWriteValue64"}, enqueuesOn(0) + writes(1, Long) + Escapes);
  T.add({"hipStreamBatchMemOp"}, enqueuesOn(0) + Escapes);
  T.add({"hipSignalExternalSemaphoresAsync", "hipWaitExternalSemaphoresAsync"},
        enqueuesOn(3) + does(Escape)
                            .in({{6, 4}, {7, 2}})
                            .shownBy("hip_memory.cpp has no capture hook"));

  // These prepare or describe work, so a graph lacks nothing without them.
  T.add({"hipStreamAttachMemAsync", "hipStreamCopyAttributes"}, Stream);
  T.add({"hipGraphUpload"}, does(UseStream, 1));
  T.add({"hipMemMapArrayAsync", "hipGraphicsMapResources",
         "hipGraphicsUnmapResources"},
        does(UseStream, 2));
}

static Effects needsSameDevice(int One, int Other, StringRef Error) {
  return {{{.Does = NeedSameDevice, .On = One, .With = Other, .Error = Error}}};
}

static void addEvents(Table &T) {
  const Effects Event = does(UseEvent, 0);
  T.add({"hipEventCreate", "hipEventCreateWithFlags", "hipIpcOpenEventHandle"},
        creates(Object::Event));
  T.add({"hipEventDestroy"}, Event + destroys(Object::Event));
  T.add({"hipEventRecord", "hipEventRecordWithFlags"},
        Event + does(UseStream, 1) + does(RecordEvent) +
            needsSameDevice(0, 1, InvalidHandle)
                .shownBy("hipEventRecord_common in hip_event.cpp"));
  T.add({"hipEventElapsedTime"}, needsSameDevice(1, 2, InvalidHandle)
                                     .in({{6, 4}})
                                     .shownBy("hip_event.cpp"));

  T.add(
      {"hipStreamWaitEvent"},
      does(UseStream, 0) + does(UseEvent, 1) + does(WaitEvent) +
          fails(Ban::OnEventFromBeforeCapture, "hipErrorStreamCaptureIsolation")
              .in({{6, 4}})
              .shownBy("hipStreamWaitEvent_common in hip_stream.cpp") +
          // On 7.2.4 the crash comes when the capture ends.
          (crashes(Ban::OnNullStreamWithCapturedEvent).in({{7, 2}, {7, 2}}) +
           fails(Ban::OnNullStreamWithCapturedEvent, InvalidHandle)
               .in({{6, 4}, {6, 4}}))
              .shownBy(RunOnBoth));

  const auto NotCaptured = [](Release ByModeSince) {
    const StringRef Error = "hipErrorCapturedEvent";
    return (invalidates(Ban::OnCapturedEvent, Error)
                .in({{6, 2}})
                .alsoOnNvidia() +
            invalidates(Ban::OnRecordedEventByMode).in({ByModeSince}))
               .shownBy("hip_event.cpp") +
           (invalidates(Ban::ByMode).in({{7, 2}, {7, 2}}) +
            invalidates(Ban::OnEventFromBeforeCapture, Error)
                .in({{6, 4}, {6, 4}}))
               .shownBy(RunOnBoth);
  };
  T.add({"hipEventSynchronize"},
        Event + does(BlockOnEvent) + NotCaptured({6, 4}));
  T.add({"hipEventQuery"}, Event + does(Poll) + NotCaptured({7, 0}));
}

static void addCaptures(Table &T) {
  const Effects Stream = does(UseStream, 0);
  const StringRef IllegalState = "hipErrorIllegalState";
  T.add({"hipStreamBeginCapture", "hipStreamBeginCaptureToGraph"},
        Stream + does(BeginCapture, LastArgument) +
            (fails(Ban::OnNullStream, Unsupported) +
             fails(Ban::OnBegunStream, IllegalState))
                .in({{6, 4}})
                .shownBy("hipStreamBeginCapture_common in hip_graph.cpp"));
  T.add({"hipStreamEndCapture"},
        Stream + does(EndCapture) +
            (fails(Ban::OnIdleStream, IllegalState) +
             fails(Ban::OnForkedStream, "hipErrorStreamCaptureUnmatched") +
             fails(Ban::OnOtherThread, "hipErrorStreamCaptureWrongThread"))
                .in({{6, 4}})
                .shownBy("hipStreamEndCapture_common in hip_graph.cpp"));
  // For the null stream beside a blocking capture, these give
  // hipErrorStreamCaptureImplicit. That is their answer, and harms nothing.
  T.add({"hipStreamIsCapturing", "hipStreamGetCaptureInfo",
         "hipStreamGetCaptureInfo_v2"},
        Stream + does(QueryCapture, 1));
  T.add(
      {"hipStreamUpdateCaptureDependencies"},
      Stream +
          does(AddDependencies)
              .shownBy("ihipStreamUpdateCaptureDependencies in "
                       "hip_graph.cpp") +
          (crashes(Ban::OnNullStream) + fails(Ban::OnIdleStream, IllegalState))
              .in({{6, 4}, {7, 2}})
              .shownBy(RunOnBoth));
  T.add({"hipThreadExchangeStreamCaptureMode"}, does(ExchangeCaptureMode, 0));
}

static void addGraphs(Table &T) {
  T.add(
      {"hipGraphInstantiate", "hipGraphInstantiateWithFlags",
       "hipGraphInstantiateWithParams"},
      creates(Object::Graph).shownBy("ihipGraphInstantiate in hip_graph.cpp"));
  T.add({"hipGraphExecDestroy"}, destroys(Object::Graph));
  T.add({"hipGraphLaunch"},
        enqueuesOn(1) +
            does(Escape)
                .in({{6, 4}, {7, 2}})
                .shownBy("hipGraphLaunch_common in hip_graph.cpp, and runs") +
            needsSameDevice(0, 1, "").in({{7, 2}, {7, 2}}).shownBy(RunOn72));
  T.add({"hipGraphKernelNodeSetAttribute"}, does(SetNodeAttribute, 1));
}

void addStreamRows(Table &T) {
  addStreams(T);
  addEvents(T);
  addCaptures(T);
  addGraphs(T);
}

} // namespace hiptidy::hip::rows
