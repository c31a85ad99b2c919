// The abstract interpreter. It runs all paths of a function at once: states
// part at a branch and are joined where the paths meet. Its parts are in
// Entry.cpp, Instructions.cpp, ControlFlow.cpp, Exceptions.cpp, Calls.cpp,
// SummaryCalls.cpp, OpaqueCalls.cpp, and for the model of HIP, HipCalls.cpp,
// Launches.cpp, Captures.cpp, Joins.cpp and Stores.cpp.

#ifndef HIP_TIDY_CHECKS_ENGINE_INTERPRETER_H
#define HIP_TIDY_CHECKS_ENGINE_INTERPRETER_H

#include "checks/domain/State.h"
#include "checks/engine/Budget.h"
#include "checks/engine/Schedule.h"
#include "checks/engine/Summary.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <map>

namespace hiptidy::engine {

class Interpreter {
public:
  Interpreter(Summaries &Known, Trace &Out);

  void run(const EntryPoint &Entry);

  /// Runs a function on unknown arguments and memory. \p Result holds the
  /// trace. Given an \p Original, this applies that instead, which leaves
  /// behind all the terms that only the run needed.
  void summarise(ir::FunctionId Id, Unwinding Mode, Summary &Result,
                 const Summary *Original = nullptr);

  Footprint Covered;
  /// The globals in which a device, a handle or a callback was stored.
  llvm::SetVector<uint32_t> WrittenGlobals;

private:
  using State = domain::State;
  using Values = llvm::ArrayRef<Value>;
  using States = llvm::SmallVector<State, 1>;

  struct Activation {
    const Frame *Call;
    const FunctionInfo &Facts;
    unsigned Level;
    std::vector<Value> Registers;
    /// The addresses of the locals, and last that of the result.
    std::vector<const Term *> Slots;
    /// The states that have jumped to an instruction and not yet run it.
    std::map<ir::Reg, States> Waiting;
    States Returned, Thrown;
    /// Whether the innermost loop's condition was last known to be true.
    bool LoopIsCounted = false;
    /// That condition.
    const Term *LoopCondition = nullptr;
    /// The difference of the two constants that it compares, or 0.
    Int LoopDistance = 0;
  };

  /// What a loop has sent out of its body so far, to which it can be rolled
  /// back.
  struct Checkpoint {
    std::map<ir::Reg, States> Waiting;
    size_t Returned, Thrown;
    unsigned Events;
  };

  // Entry.cpp
  void callEntry(ir::FunctionId Id, Source From);
  void prepareObject(Value Object, ir::Class Class);
  void callEarlier(ir::FunctionId Id, Value Object);
  std::vector<Value> arguments(const ir::Function &F, Source From);
  void startOnAnyDevice(bool IsProgramStart = false);
  void findDevicesAtHand(const ir::Function &F, Values Args);

  // Instructions.cpp
  Value evaluate(const ir::Instruction &I);
  Value arithmetic(const ir::Instruction &I, Value Left, Value Right);
  Value convert(ir::Type Ty, Value V);
  Value label(Value V, uint32_t Number);
  Value index(const Term *Address, Value Base, Value Index);
  Value load(Value Address, ir::Type Ty);
  void store(Value Address, Value Content, ir::Type Ty);
  void noteWrite(const Term *Address, Value Content, ir::Type Ty);
  const Term *slot(Activation &A, unsigned Index);
  const Term *global(uint32_t Id);
  const Term *firstPass(uint32_t Global);
  /// An index into a table, which no number in the program can be equal to.
  const Term *tag(int64_t Index);
  /// The address of a fact that the runtime keeps about a handle.
  const Term *ghost(const Term *Handle, llvm::StringRef Field) {
    return Make.part(Make.ghost(Handle), Make.member(Field));
  }
  /// The address of a fact about the running thread, or the whole program.
  const Term *ghost(llvm::StringRef Field) {
    return Make.ghost(Make.member(Field));
  }
  const Term *newObject(Term::Kind K, llvm::StringRef Name = "");
  /// The position of the instruction, or else that of the call it is in.
  ir::Position here() const;

  // ControlFlow.cpp
  void runRange(ir::Reg Begin, ir::Reg End, bool IsLoopBody);
  void branch(const ir::Instruction &I);
  void leave(const ir::Instruction &I);
  void gather(ir::Reg At);
  void join(States &Arrived);
  void chargeMemory();
  void iterate(ir::Reg Head, ir::Reg End);
  void runExitTest(ir::Reg Head, ir::Reg End);
  Checkpoint checkpoint() const;
  void rollBack(const Checkpoint &To);
  void runLoop(ir::Reg Head, ir::Reg End);
  void summariseLoop(ir::Reg Head, ir::Reg End, const State &Before);
  void distrustTestedElements(const domain::Path &Start, ir::Reg End);
  /// Runs \p Body for each value that \p T can have, and joins the outcomes.
  Value forEachAlternative(const Term *T,
                           llvm::function_ref<Value(const Term *)> Body);

  // Exceptions.cpp
  bool isWorthUnwinding(const ir::Instruction &I) const;
  void mayThrow(const Loss *Cause);
  const Term *exceptionCell() { return ghost("exception"); }
  void unwind(const ir::Instruction &I);

  // Calls.cpp
  Value call(ir::FunctionId Id, Values Args, ir::Type Result);
  Value enter(ir::FunctionId Id, Values Args);
  bool isSummaryLost() const;
  bool canAfford(ir::FunctionId Id) const;
  bool needsCallersState(ir::FunctionId Id, Values Args);
  void startBudget(ir::FunctionId Id);
  void exhaust();
  Value callPointer(Value Callee, Values Args, const ir::Instruction &I);
  const Term *dispatch(const ir::Instruction &I, const Term *Object);
  Value invoke(Value Callable, Values Addresses, ir::Type Result);
  Value spawn(Value Callable, Values Addresses, ir::Type Result);

  // SummaryCalls.cpp
  class Instantiation;
  /// Gives nothing if the body has to run in this state.
  std::optional<Value> callSummary(ir::FunctionId Id, Values Args);
  Value applySummary(const Summary &Callee, Instantiation &Call, Values Args);
  Value copy(ir::FunctionId Id, const Summary &Original);
  /// Notes a call of \p Target, which a caller or another entry point may know.
  void noteCallee(const Term *Target);

  // OpaqueCalls.cpp
  Value callOpaque(const ir::Function *F, Values Args, ir::Type Result);
  void loseDevice();
  void applyHints(const ir::Function &F, Values Args, ir::Type Result);
  Value skip(ir::FunctionId Id, Values Args, ir::Type Result, Loss::Cause Why);
  std::optional<Value> access(const ir::Function &F, Values Args,
                              ir::Type Result);
  llvm::SmallVector<const Term *> dependencies(const ir::Function *F,
                                               Values Args, bool WithObjects);
  void forgetArguments(const ir::Function *F, Values Args,
                       llvm::ArrayRef<const Term *> From, const Loss *Cause);
  void forget(const Term *Pointer, const Term *Replacement);
  void escape(const Term *T, unsigned Depth, const Loss *Cause);
  void noteEscapes(const Term *T);
  void runDetached(ir::FunctionId Id, Value Object, Source From);
  void mayCallBack(ir::FunctionId Id, Value Object, const Loss *Cause);
  void distrust(llvm::ArrayRef<const Term *> Tested, const Loss *Cause);

  // HipCalls.cpp
  Value callHip(ir::FunctionId Id, Values Args, ir::Type Result);
  ApiCall describeCall(const hip::Entry &Api, Values Args, bool IsPerThread);
  Value resolveStream(Value Stream, bool IsPerThread);
  void give(Value Address, const Term *T, Origin::Step Kind,
            const Origin *From = nullptr, ir::Type Ty = ir::Int32);
  void create(const hip::Effect &Create, const ApiCall &Call);
  const Term *query(const hip::Effect &Query, const ApiCall &Call);
  void changeGroup(bool Begins);
  void copyToHost(const hip::Effect &Write, const ApiCall &Call);
  std::optional<Value> apply(const hip::Effect &E, const ApiCall &Call);
  const Term *deviceProperty(llvm::StringRef Name);
  Value device() const { return Now->load(DeviceCell, {}); }
  void setDevice(Value Device) { Now->store(DeviceCell, Device, {}); }
  Event event();

  // Operations.cpp
  Operation operation(Operation::Kind Does, Values Args);
  void addOperation(Operation Op);
  void placeInCapture(Operation &Op);
  const Term *allocate(hip::Space Where, Value Bytes, llvm::StringRef Call,
                       llvm::StringRef Name);
  const Term *storageOf(const Term *Pointer);
  void noteCall(const ApiCall &Call, Value Status);
  void noteLaunch(const Launch &L);
  void noteArray(const Term *Element, unsigned ElementSize, const Term *Count);
  bool isWatched(const Term *Address);
  void noteHostAccess(const Term *Address, Operation::Kind Does);
  void noteRecycling(const Term *Address, const Term *Content);
  void noteRelease(const Term *Pointer, llvm::StringRef How);
  void notePoolFree(llvm::StringRef Owner, Values Args);
  void noteReturn();
  std::optional<Value> noteHostFunction(const ir::Function &F, Values Args);
  void noteUnseen(const ir::Function *F, Values Args, const Loss *Cause);

  // Launches.cpp
  void launch(const hip::LaunchForm &Form, Values Args, const Term *Status,
              bool IsPerThread);
  void readConfig(Launch &L, Value Config);
  void readAttributes(Launch &L, Value Config);
  Value hipMember(Value Struct, const llvm::Twine &Name, ir::Type Ty = {});
  Value pointee(Value Pointer, unsigned Index = 0);

  // Captures.cpp. "One" is a handle that is no choice, as handles() gives it.
  llvm::SmallVector<domain::Alternative, 4> handles(const Term *Handle);
  Value ownCapture(const Term *One);
  Value captureOf(const Term *Handle);
  void setCapture(const Term *One, const Term *When, Value Capture);
  /// Whether a capture that was seen to begin may be open.
  bool mayBeCapturing();
  /// Notes a stream that the caller may have given, and may be capturing.
  void receiveStream(const Term *Stream);
  llvm::ArrayRef<domain::Cell> capturingStreams();
  /// Fills in the capture states of an event from the state at hand, and adds
  /// its work to the capture of its stream.
  void placeInCapture(Launch &L);
  void placeInCapture(ApiCall &Call);
  void joinCapture(const Term *Stream, const Term *Given, Value Capture);
  void beginCapture(Value Stream, Value Mode);
  const Term *beganCapture(const Term *Stream);
  void closeCapture(const Term *Ended, const Term *When);
  void endCapture(Value Stream);
  void destroyStream(Value Stream);
  Value recordedOn(const Term *TheEvent);
  void recordEvent(Value Stream, Value TheEvent);
  void waitForEvent(Value Stream, Value TheEvent);
  void forgetCapture(const Term *One, const Term *When, const Loss *Cause);
  void forgetCaptures(const Loss *Cause);

  // Joins.cpp
  const Term *followerCell(const Term *Stream, const Term *Other);
  const Term *comesAfter(const Term *Handle, const Term *Stream);
  llvm::SmallVector<const Term *> streamsWithWork();
  void setWork(const Term *One, const Term *When, Value HasWork);
  void clearWork(const Term *One, const Term *When);
  void addWork(const Term *Stream, ir::Position Where,
               const domain::Path &Taken);
  void
  updateFollowers(const Term *To, bool Replace,
                  llvm::function_ref<const Term *(const Term *Stream)> Follows);
  void shareProgress(const Term *From, const Term *To, bool Replace);
  void forgetOrder(const Term *Handle, const Loss *Cause);
  void forgetProgress(const ir::Function *F, Values Args, const Loss *Cause);
  void recordCaptureEnd(Value Stream, const Term *Ended, const Term *When);

  // Stores.cpp
  void recordStore(Value Address, Value Content, ir::Type Ty);

  Summaries &Known;
  /// The summary that this run makes, if it is not that of an entry point.
  Summary *Building = nullptr;
  llvm::DenseSet<const Summary *> Applied;
  const ProgramInfo &Facts;
  const ir::Program &Program;
  Trace &Out;
  domain::Values &Make;

  /// Empty where no path leads.
  std::optional<State> Now;
  /// The states in which the instruction at hand has thrown.
  States Throwing;
  /// Whether a call in progress does something that matters if it is unwound,
  /// and whether one has a handler.
  bool FollowsExceptions = false, IsInTry = false;
  /// The number of events when unseen code was last taken to throw.
  std::optional<unsigned> LastThrow;
  Activation *Active = nullptr;
  /// The caller of the first frame.
  const Frame *Outermost = nullptr;
  const ir::Instruction *Executing = nullptr;
  const WidenedLoop *Widened = nullptr;

  /// How many branches could go both ways.
  uint64_t Forks = 0;
  uint64_t Steps = 0, StepLimit = budget::Function;
  /// The function that the budget belongs to.
  ir::FunctionId Budgeted = 0;
  /// The size of the arena, as far as it is counted in the steps.
  size_t Bytes = 0;
  unsigned Events = 0, Loops = 0, LoopDepth = 0, Threads = 0, Thread = 0;
  /// Whether this only prepares a state, and records nothing.
  bool IsPreparing = false;
  bool HasAskedDevice = false, HasCreated = false, HasWrittenStatic = false;
  bool IsInMain = false, HasQueuedCallback = false;

  const Term *DeviceCell, *ScratchCell, *ModeCell, *GroupCell, *GroupDepthCell;
  /// Holds whether the entry point is being called for the first time.
  const Term *FirstCallCell;
  /// How many calls of each function are in progress.
  llvm::DenseMap<ir::FunctionId, unsigned> Running;
  llvm::DenseMap<uint32_t, const Term *> Globals;
  llvm::StringMap<const Term *> PropertyObjects;
  /// The host's objects whose address the runtime keeps after a call.
  llvm::SetVector<const Term *> Lent;
  /// By their address. The Count of a vector is the address of its size.
  llvm::DenseMap<const Term *, Array> Arrays;
};

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_INTERPRETER_H
