#pragma once

#include "sim/rules/rule.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Make for the middle of the neighbours of one's own species.
class Cohesion : public Rule {
public:
    static constexpr std::string_view key = "cohesion";
    static constexpr auto weight = &Behaviour::cohesion;
    static constexpr WhenBlocked whenBlocked = WhenBlocked::Dropped;

    HWY_INLINE explicit Cohesion(const Situation&) : offsets_(zeroVectors()) {}

    HWY_INLINE void see(const Sighting& other) { addWhere(other.kin, other.offset, offsets_); }

    HWY_INLINE Vectors direction(const Situation&) const { return unit(offsets_); }

private:
    Vectors offsets_;
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
