// What the domain's sources, steps and taint mean for HIP. A tainted term holds
// an answer of hipGetDevice, and the first operand of a handle is the device
// that it was created on.

#ifndef HIP_TIDY_CHECKS_ENGINE_HIPVALUES_H
#define HIP_TIDY_CHECKS_ENGINE_HIPVALUES_H

#include "checks/domain/Value.h"

namespace hiptidy::engine {

using domain::Int;
using domain::Loss;
using domain::Origin;
using domain::Range;
using domain::Source;
using domain::Term;
using domain::Value;

template <typename Enum> constexpr Enum ofClient(unsigned Index) {
  return Enum(unsigned(Enum::FirstOfClient) + Index);
}

struct HipSource {
  /// A property of the GPU, within a known range.
  static constexpr auto Hardware = ofClient<Source>(0);
  /// The device that is current when a call begins.
  static constexpr auto EntryDevice = ofClient<Source>(1);
  /// The device with which a thread starts.
  static constexpr auto ThreadDevice = ofClient<Source>(2);
  /// The GPU's version, or the outcome of comparing a string with a gfx name.
  static constexpr auto Architecture = ofClient<Source>(3);
};

struct HipStep {
  /// hipGetDevice gives Subject.
  static constexpr auto Query = ofClient<Origin::Step>(0);
  /// An answer of hipGetDevice picks an element.
  static constexpr auto Pick = ofClient<Origin::Step>(1);
  /// The stream or event Subject is created.
  static constexpr auto Create = ofClient<Origin::Step>(2);
  /// Subject becomes the current device.
  static constexpr auto SetDevice = ofClient<Origin::Step>(3);
  static constexpr auto StartThread = ofClient<Origin::Step>(4);
  static constexpr auto BeginCapture = ofClient<Origin::Step>(5);
  /// A stream joins a capture by waiting for an event.
  static constexpr auto Fork = ofClient<Origin::Step>(6);
  /// The event Subject is recorded on a stream.
  static constexpr auto Record = ofClient<Origin::Step>(7);
  /// Captured work is put on the stream Subject.
  static constexpr auto Work = ofClient<Origin::Step>(8);
  /// A sizeof with the value Subject goes into it, or is that of its pointee.
  static constexpr auto SizeOf = ofClient<Origin::Step>(9);
};

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_HIPVALUES_H
