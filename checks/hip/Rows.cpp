#include "checks/hip/Rows.h"

using namespace llvm;

namespace hiptidy::hip::rows {

static Effects changed(Effects Some, function_ref<void(Effect &)> Change) {
  for (Effect &E : Some.List)
    Change(E);
  return Some;
}

Effects Effects::in(Releases Versions) const {
  return changed(*this, [&](Effect &E) { E.In = Versions; });
}

Effects Effects::shownBy(StringRef Evidence) const {
  return changed(*this, [&](Effect &E) { E.Evidence = Evidence; });
}

Effects Effects::alsoOnNvidia() const {
  return changed(*this, [](Effect &E) { E.OnNvidia = true; });
}

Effects Effects::operator+(const Effects &More) const {
  Effects Both = *this;
  append_range(Both.List, More.List);
  return Both;
}

void Table::add(std::initializer_list<StringRef> Names, const Effects &Does) {
  for (const StringRef Name : Names)
    Entries.push_back({Name, Does.List});
}

static Effects only(const Effect &E) { return {{E}}; }

Effects does(Effect::Kind Does, int On, int With) {
  return only({Does, On, With});
}

Effects creates(Object Handle, int With) {
  return only({Create, 0, With, Handle});
}

Effects destroys(Object Handle) {
  return only({Destroy, 0, NoArgument, Handle});
}

Effects enqueuesOn(int Stream) {
  return does(UseStream, Stream) + does(Enqueue);
}

Effects reads(int Pointer, Extent Size, Space Where) {
  return only({.Does = Read, .On = Pointer, .Where = Where, .Size = Size});
}

Effects writes(int Pointer, Extent Size, Space Where) {
  return only({.Does = Write, .On = Pointer, .Where = Where, .Size = Size});
}

Effects fails(Ban When, StringRef Error) {
  return only({.Does = Forbid, .When = When, .Error = Error});
}

Effects invalidates(Ban When, StringRef Error) {
  return only(
      {.Does = Forbid, .When = When, .Error = Error, .Invalidates = true});
}

Effects crashes(Ban When) { return fails(When, ""); }

Effects forbiddenByMode() {
  return (invalidates(Ban::ByMode).in({{6, 2}}).alsoOnNvidia() +
          fails(Ban::ByMode, Unsupported).in({Oldest, {6, 1}}))
      .shownBy("CHECK_STREAM_CAPTURE_SUPPORTED in hip_internal.hpp");
}

Effects forbiddenOnStream() {
  return invalidates(Ban::OnCapturingStream) + invalidates(Ban::OnStreamByMode);
}

Effects forbiddenInOwnCapture() {
  return (fails(Ban::DuringOwnCapture, Unsupported) +
          fails(Ban::ByMode, Unsupported))
      .in({{7, 0}})
      .shownBy("the changelog of 7.0, and a run on 7.2.4");
}

} // namespace hiptidy::hip::rows
