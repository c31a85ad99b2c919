// The host code of a program as flat lists of simple instructions. It holds no
// pointer into an AST, and the engine needs no parser to run it.

#ifndef HIP_TIDY_CHECKS_IR_PROGRAM_H
#define HIP_TIDY_CHECKS_IR_PROGRAM_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace hiptidy::ir {

/// A place in the user's code. Code in system headers has none.
struct Position {
  /// An index into Program::Files, or 0.
  uint32_t File = 0;
  uint32_t Line = 0;
  uint32_t Column = 0;

  explicit operator bool() const { return File != 0; }
  auto operator<=>(const Position &) const = default;
};

struct Type {
  /// Other is a pointer, an aggregate or a floating-point number.
  enum Category : uint8_t { Other, Integer, Stream, Event };
  Category Kind = Other;
  uint8_t Bits = 64;
  bool Signed = false;

  bool isInteger() const { return Kind == Integer; }
  bool operator==(const Type &) const = default;
};

inline constexpr Type Bool{Type::Integer, 1, false};
inline constexpr Type Int32{Type::Integer, 32, true};
inline constexpr Type UInt32{Type::Integer, 32, false};
inline constexpr Type Int64{Type::Integer, 64, true};
inline constexpr Type UInt64{Type::Integer, 64, false};
inline constexpr Type StreamType{Type::Stream};

enum class BinaryOp : uint8_t {
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  Shl,
  Shr,
  And,
  Or,
  Xor,
  Less,
  Equal,
};

/// The index of an instruction, which stands for its result.
using Reg = uint32_t;
using FunctionId = uint32_t;
/// A hash that means the same in every file and every run.
using Digest = uint64_t;

/// Operands are written in order; `#` is Instruction::Immediate. An aggregate
/// is a value like any other, and zero stands for a zeroed one too.
enum class Opcode : uint8_t {
  Constant,         ///< #, as the bits of the result type.
  Unknown,          ///< Some function of the operands that is not modelled.
  Copy,             ///< (value), to give an argument a position of its own.
  Label,            ///< (value), which the source calls by label #.
  Bound,            ///< (value), written as bound # of a clamp.
  SizeOf,           ///< (constant) from a sizeof of #, or (pointer) to # bytes.
  Extent,           ///< (first element, count or its address), of # bytes each.
  Release,          ///< (pointer), which is deleted.
  Binary,           ///< (left, right) under the BinaryOp #.
  Cast,             ///< (integer), converted to the result type.
  Local,            ///< The address of local #.
  Global,           ///< The address of global #.
  Allocate,         ///< The address of a new object; # if a user allocates it.
  FunctionAddress,  ///< The address of function #.
  Field,            ///< (address) of the member with name #.
  Element,          ///< (address of an array or container, index).
  Offset,           ///< (pointer, number of elements), of # bytes if not 0.
  Load,             ///< (address).
  Store,            ///< (address, value).
  FirstPass,        ///< True until the static local # has been initialised.
  DeviceProperty,   ///< Field, of a hipDeviceProp_t.
  ArchitectureTest, ///< The result of comparing a string with the gfx name #.
  Exception,        ///< The exception that was thrown last.
  Call,             ///< Function # with the operands; `this` comes first.
  CallIndirect,     ///< (function pointer, arguments...).
  CallVirtual,      ///< CallIndirect, of an overrider of function #.
  CallIfKnown, ///< CallIndirect, that does nothing if the callee is unknown.
  Invoke,      ///< (address of a callable, addresses of its arguments...).
  Spawn,       ///< Invoke, on a new thread.
  Jump,        ///< To instruction #. A jump backwards closes a loop.
  JumpUnless,  ///< (condition), to instruction #.
  LoopTest,    ///< JumpUnless, as the condition of a loop.
  Return,      ///< (value), if any.
  Throw,       ///< (exception). Without one, unwinding goes on.
  Stop,        ///< Never returns.
};

struct Instruction {
  Opcode Op;
  Type Ty;
  int64_t Immediate = 0;
  llvm::SmallVector<Reg, 2> Operands;
  Position Where;
  /// For a call or a Throw, the later instruction at which an exception goes
  /// on. If it is 0, the exception leaves the function.
  Reg LandingPad = 0;
  /// Whether the landing pad leads to a handler, not only to destructors.
  bool IsInTry = false;

  /// Whether it throws a new exception.
  bool raises() const { return Op == Opcode::Throw && !Operands.empty(); }
  bool isJump() const {
    return Op == Opcode::Jump || Op == Opcode::JumpUnless ||
           Op == Opcode::LoopTest;
  }
};

/// The table that an instruction's immediate is an index into.
enum class Table : uint8_t {
  None,
  Functions,
  Globals,
  Names,
  Labels,
  Bounds,
  Locals,
  Instructions,
};
Table tableOf(Opcode Op);

/// The members of HIP's own structs have this prefix, so that a user's struct
/// with the same member names is never mistaken for one.
inline constexpr llvm::StringLiteral HipMemberPrefix = "hip:";
/// The member of a closure or function object that holds its call operator.
inline constexpr llvm::StringLiteral CallMember = "()";

/// Whether a member is a detail of the standard library or of a model of it,
/// which messages leave out.
inline bool isHiddenMember(llvm::StringRef Name) {
  return Name.size() > 1 && Name[0] == '_' &&
         (Name[1] == '_' || llvm::isUpper(Name[1]));
}

/// The member of a vector that holds what an allocator of the user's gave it.
inline constexpr llvm::StringLiteral StorageMember = "_Storage";

/// A way to get from a parameter to the ordinal of a device that it names.
struct DeviceMember {
  /// Member names; "*" follows a pointer. Empty for the parameter itself.
  std::vector<std::string> Steps;
  Type Ty;
};

struct Parameter {
  Type Ty;
  Position Where;
  /// Whether it is a pointer or reference, and whether to something mutable.
  bool Indirect = false;
  bool Mutable = false;
  bool Reference = false;
  std::vector<DeviceMember> Devices;
  /// The identity of its class, if only the methods of that can set its
  /// members.
  Digest Class = 0;
};

/// Who can call a function.
enum class Linkage : uint8_t {
  /// Code that is not seen, with any arguments.
  Exported,
  /// Whoever sees its definition: an inline function or an instantiation.
  Inline,
  /// Only the code at hand: a static function, a private member, a lambda.
  Internal,
};

/// How other files know a function or a variable.
struct Symbol {
  /// The hash of its USR, or 0 if linking has nothing to do with it.
  Digest Usr = 0;
  /// The user's header that declares it, as an index into Files, or 0.
  uint32_t Header = 0;
  bool IsDefined = false;
  /// Whether an attribute exports it from its library, or hides it there.
  bool IsPublic = false;
  bool IsHidden = false;
};

/// What a kernel does with one pointer that it is given. It does not
/// dereference one that it neither reads nor writes, and that does not escape.
struct PointerUse {
  unsigned Parameter = 0;
  /// The way to it within a struct that is passed by value, as member names.
  std::vector<std::string> Members;
  bool IsConst = false;
  /// Whether the body is seen to load from it, and to store to it.
  bool Reads = false, Writes = false;
  /// Whether every store that is seen is atomic.
  bool WritesAtomically = false;
  /// Whether the pointer itself is stored in memory.
  bool IsStored = false;
  /// Whether it reaches code that was not read, which may be the whole body.
  /// IsConst is then the only evidence of what else happens.
  bool Escapes = false;
  Position FirstRead, FirstWrite;
};

/// An integer or an address that a kernel computes.
struct KernelExpr {
  enum Kind : uint8_t {
    Unknown,
    Constant,  ///< #.
    Parameter, ///< The kernel's parameter #.
    ThreadIdx, ///< On the axis #, like the next three.
    BlockIdx,
    BlockDim,
    GridDim,
    Loaded,  ///< Data from memory.
    Member,  ///< (struct), of which it is the member Name.
    Cast,    ///< (integer).
    Not,     ///< (condition).
    Binary,  ///< (left, right) under the BinaryOp #.
    Counter, ///< (start, end) of a loop that counts up to just below the end.
    Offset,  ///< (address, number of elements of # bytes).
    Choice,  ///< (condition, if true, if false).
  };
  Kind K = Unknown;
  Type Ty;
  int64_t Immediate = 0;
  /// The indices of earlier expressions.
  llvm::SmallVector<uint32_t, 3> Operands;
  Position Where;
  std::string Name;
};

/// A load or a store, through a pointer that does not lead to a variable of the
/// kernel's own. It names expressions by their index.
struct KernelAccess {
  uint32_t Address = 0;
  /// The conditions under which a thread makes it.
  std::vector<uint32_t> Guards;
  bool Writes = false;
  Position Where;
};

/// A kernel's index arithmetic, in terms of its parameters and the launch.
struct Indexing {
  std::vector<KernelExpr> Exprs;
  std::vector<KernelAccess> Accesses;
  /// The axes on which the body reads the size of the grid, as a bit set.
  unsigned GridAxes = 0;
  /// Whether all of the body was read, with the user's functions that it calls.
  bool IsComplete = false;
};

/// What matters on the host about a __global__ function.
struct Kernel {
  /// From __cluster_dims__.
  std::optional<std::array<uint32_t, 3>> Cluster;
  /// From __launch_bounds__.
  std::optional<uint32_t> MaxThreads;
  /// Axes on which the body is seen to use the block index but never the size
  /// of the grid, as a bit set. It cannot be looping over those.
  unsigned UnstridedAxes = 0;
  /// The parameters that point to a flag on which the body spins, and those
  /// that it writes through.
  std::vector<unsigned> Awaited, Written;
  /// Whether the body reads warpSize.
  bool AsksWaveSize = false;
  /// Its body was not read, since other instantiations launched there were.
  bool IsPassedOver = false;
  /// In the order of the parameters. Pointers in arrays and unions have none.
  std::vector<PointerUse> Pointers;
  /// The names of the variables in device memory that the body reads, and of
  /// those that it may write.
  std::vector<std::string> ReadGlobals, WrittenGlobals;
};

struct Function {
  /// Qualified, without template arguments. For HIP's, the name in the tables.
  std::string Name;
  Position Where;
  /// Parameters come first among the locals. A temporary has no name.
  std::vector<Parameter> Parameters;
  std::vector<std::string> Locals;
  Type Result;
  /// Empty if the definition was not seen.
  std::vector<Instruction> Body;

  Linkage Visibility = Linkage::Internal;
  /// The index in Program::Classes, for a member that is no constructor.
  std::optional<uint32_t> Class;
  std::optional<Kernel> Device;
  /// For a kernel whose body was read.
  std::optional<Indexing> Indices;
  bool IsHip = false;
  bool IsSystem = false;
  bool IsMain = false;
  bool IsTemplate = false;
  bool IsMethod = false;
  bool IsDestructor = false;
  bool ReturnsValue = false;
  /// Whether no exception can leave it.
  bool IsNoexcept = false;
  /// Whether an attribute says that it has no side effects.
  bool IsPure = false;
  bool DeclaredInHeader = false;
  /// Its body has compile errors, and was left out.
  bool IsBroken = false;
  /// It makes entry points of the functions that its caller refers to.
  bool Binds = false;

  Symbol Link;
  /// The USRs of the virtual functions that it overrides, at any distance.
  std::vector<Digest> Overridden;
  /// Functions that have the same digest do the same.
  Digest Identity = 0;

  // The linker fills in the rest.
  std::vector<FunctionId> Overriders;
  /// The profiles of the files that have it, as a sorted set.
  std::vector<uint32_t> Profiles;
  /// It is part of a program whose main function is seen.
  bool InApplication = false;
  /// Another file uses it, and so no code that is not seen.
  bool IsEnclosed = false;
  /// Every source that includes its definition has been linked.
  bool InPrivateHeader = false;
  /// The program calls it, and does not bind it to another language.
  bool HasOwnCallers = false;
};

struct Global {
  std::string Name;
  Position Where;
  /// A function without parameters that stores the initial value.
  std::optional<FunctionId> Initializer;
  bool IsConst = false;
  Symbol Link;
  /// Its USR, with the source file if each has its own. 0 for a constant.
  Digest Instance = 0;
  Digest Identity = 0;
  bool IsThreadLocal = false;
  /// It holds a stream that the caller chooses, as a parameter would.
  bool IsSetByCaller = false;
};

/// How an object of a class can come to be in the state that a method finds.
struct Class {
  Digest Identity = 0;
  /// These may have no body.
  std::vector<FunctionId> Constructors;
  std::vector<FunctionId> Mutators;
  /// Whether code that is not seen can set its members.
  bool IsOpen = false;
};

/// A fact about the layout of a GPU.
enum class Topology : uint8_t { Dies, ComputeUnits, WaveSize, SharedBytes };

/// A name that says that a number is such a fact.
struct Label {
  Topology Kind;
  std::string Name;
  /// Whether the preprocessor gives the host another value than the device.
  bool DiffersOnDevice = false;
};

/// Whether any GPU has a figure like \p Value. If not, the name means something
/// else.
bool isPlausible(const Label &L, __int128 Value);

/// Source text that stands for a constant.
struct Spelling {
  Position Where;
  std::string Text;
  /// What goes before and after a number so that it has the same type.
  std::string Prefix, Suffix;
};

/// The bound of a clamp that can be lowered without a change of meaning.
struct Bound {
  std::vector<Spelling> Spellings;
  /// The dimension of the grid that the clamp gives, and all that it gives.
  unsigned Axis = 0;
  /// Whether that grid serves several launches.
  bool IsShared = false;
};

/// Source code that could not be lowered.
struct Omission {
  enum Cause { CompileError, NeverInstantiated };
  Cause Why;
  Position Where;
  std::string Message;
};

/// One source file, or several that are linked.
struct Program {
  /// Absolute paths. The first entry is empty.
  std::vector<std::string> Files = {""};
  /// Member names and the like, which instructions refer to by index.
  std::vector<std::string> Names;
  std::vector<Function> Functions;
  std::vector<Global> Globals;
  std::vector<Class> Classes;
  std::vector<Label> Labels;
  std::vector<Bound> Bounds;
  std::vector<Omission> Omissions;
  /// The names of the hipDeviceAttribute_t values in use, which differ between
  /// releases.
  std::map<int64_t, std::string> DeviceAttributes;
  /// The names in model files that the code has matched.
  std::vector<std::string> MatchedModels;
};

} // namespace hiptidy::ir

#endif // HIP_TIDY_CHECKS_IR_PROGRAM_H
