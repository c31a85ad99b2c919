#include "launch.h"
void clamped(int n) { ROWS(clamp(n)); }
void sized() { ROWS(Size); }
