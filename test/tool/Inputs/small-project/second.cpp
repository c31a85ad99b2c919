#include "launch.h"
#include "config.h"
void vetted(int n) { vet(n), ROWS(n); }
void generated() { ROWS(GENERATED); }
void tiled(int n) { ROWS(n / 64); }
