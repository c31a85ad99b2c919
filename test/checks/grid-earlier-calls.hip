// RUN: %{check} hip-grid-unchecked-dimension --both
// A size comes from a call that the user has made before this one.
#include "common.h"

class Plan {
public:
  explicit Plan(unsigned rows) : rows_(rows) {}
  unsigned rows() const { return rows_; }

private:
  unsigned rows_;
};
void planned(const Plan &plan) {
  k<<<dim3(1, plan.rows()), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

static struct {
  int batches, slices;
} settings;
void setBatches(int batches) { settings.batches = batches; }
void configured() {
  k<<<dim3(1, settings.batches), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

static int layers = 1;
void setLayers(int wanted) { layers = MIN(wanted, 1024); }
void clampedBySetter() { k<<<dim3(1, layers), 64>>>(); }
