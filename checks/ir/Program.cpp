#include "checks/ir/Program.h"

namespace hiptidy::ir {

bool isPlausible(const Label &L, __int128 Value) {
  if (L.DiffersOnDevice)
    return Value > 1;
  switch (L.Kind) {
  case Topology::Dies:
    return Value >= 2 && Value <= 16;
  case Topology::ComputeUnits:
    return Value >= 16 && Value <= 1024;
  case Topology::WaveSize:
    return Value == 32 || Value == 64;
  case Topology::SharedBytes:
    return Value >= 16 << 10;
  }
  return false;
}

Table tableOf(Opcode Op) {
  switch (Op) {
  case Opcode::FunctionAddress:
  case Opcode::Call:
  case Opcode::CallVirtual:
    return Table::Functions;
  case Opcode::Global:
  case Opcode::FirstPass:
    return Table::Globals;
  case Opcode::Field:
  case Opcode::DeviceProperty:
  case Opcode::ArchitectureTest:
    return Table::Names;
  case Opcode::Label:
    return Table::Labels;
  case Opcode::Bound:
    return Table::Bounds;
  case Opcode::Local:
    return Table::Locals;
  case Opcode::Jump:
  case Opcode::JumpUnless:
  case Opcode::LoopTest:
    return Table::Instructions;
  default:
    return Table::None;
  }
}

} // namespace hiptidy::ir
