#include "launch.h"
void flagged() { ROWS(FLAG); }
void literal() { ROWS(99999); }
#if __has_include("optional.h")
void optional() { ROWS(99999); }
#endif
