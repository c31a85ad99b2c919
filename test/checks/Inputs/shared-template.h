#pragma once

template <class Count> void sharedLaunch(Count batch) {
  k<<<dim3(1, batch), 64>>>();
}
