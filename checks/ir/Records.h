// The members of a program's structs, for archives.

#ifndef HIP_TIDY_CHECKS_IR_RECORDS_H
#define HIP_TIDY_CHECKS_IR_RECORDS_H

#include "checks/ir/Archive.h"
#include "checks/ir/Program.h"

namespace hiptidy::ir {

HIP_TIDY_RECORD(Position, File, Line, Column)
HIP_TIDY_RECORD(Type, Kind, Bits, Signed)
HIP_TIDY_RECORD(Instruction, Op, Ty, Immediate, Operands, Where, LandingPad,
                IsInTry)
HIP_TIDY_RECORD(DeviceMember, Steps, Ty)
HIP_TIDY_RECORD(Parameter, Ty, Where, Indirect, Mutable, Reference, Devices,
                Class)
HIP_TIDY_RECORD(Symbol, Usr, Header, IsDefined, IsPublic, IsHidden)
HIP_TIDY_RECORD(PointerUse, Parameter, Members, IsConst, Reads, Writes,
                WritesAtomically, IsStored, Escapes, FirstRead, FirstWrite)
HIP_TIDY_RECORD(KernelExpr, K, Ty, Immediate, Operands, Where, Name)
HIP_TIDY_RECORD(KernelAccess, Address, Guards, Writes, Where)
HIP_TIDY_RECORD(Indexing, Exprs, Accesses, GridAxes, IsComplete)
HIP_TIDY_RECORD(Kernel, Cluster, MaxThreads, UnstridedAxes, Awaited, Written,
                AsksWaveSize, IsPassedOver, Pointers, ReadGlobals,
                WrittenGlobals)
HIP_TIDY_RECORD(Function, Name, Where, Parameters, Locals, Result, Body,
                Visibility, OwnClass, Device, Indices, IsHip, IsSystem, IsMain,
                IsTemplate, IsMethod, IsDestructor, ReturnsValue, IsNoexcept,
                IsPure, DeclaredInHeader, IsBroken, Binds, Link, Overridden,
                Identity, Overriders, Profiles, InApplication, IsEnclosed,
                InPrivateHeader, HasOwnCallers)
HIP_TIDY_RECORD(Global, Name, Where, Initializer, IsConst, Link, Instance,
                Identity, IsThreadLocal, IsSetByCaller)
HIP_TIDY_RECORD(Class, Identity, Constructors, Mutators, IsOpen)
HIP_TIDY_RECORD(Label, Kind, Name, DiffersOnDevice)
HIP_TIDY_RECORD(Spelling, Where, Text, Prefix, Suffix)
HIP_TIDY_RECORD(Bound, Spellings, Axis, IsShared)
HIP_TIDY_RECORD(Omission, Why, Where, Message)
HIP_TIDY_RECORD(Program, Files, Names, Functions, Globals, Classes, Labels,
                Bounds, Omissions, DeviceAttributes, MatchedModels)

} // namespace hiptidy::ir

#endif // HIP_TIDY_CHECKS_IR_RECORDS_H
