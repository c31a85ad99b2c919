#include "checks/ir/Program.h"

namespace hiptidy::ir {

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
