// The runtime binds every HSA entry point when it is loaded. Each gets a weak
// definition here, which ends the program unless another file replaces it.

#include "share/companions/support/dispatch.h"
#include <cstdio>
#include <cstdlib>

#define IMPORT(Name)                                                           \
  extern "C" [[gnu::weak, gnu::visibility("default")]] void Name() {           \
    std::fputs("cannot run: the simulated device lacks " #Name "\n", stderr);  \
    std::_Exit(companion::CannotRun);                                          \
  }

#include "Imports.inc"
