#pragma once

#include <algorithm>
#include <chrono>

// How long a thread stays away from costly work, given what that work cost the last time.
namespace throng::studio {

using Duration = std::chrono::steady_clock::duration;

// Between two frames that nobody has asked for. While ticks are waiting, copying takes at most a fifth of the
// simulation's thread.
constexpr Duration gapAfterFrame(Duration cost, bool ticksAreWaiting) {
    return std::max<Duration>(std::chrono::milliseconds(8), ticksAreWaiting ? 4 * cost : Duration::zero());
}

// Between two pictures, when input and the panels have the window's thread. The slower the pictures, the
// nearer their share of it comes to a half. The cap is for a picture that compiled shaders or was held up.
constexpr Duration gapAfterPicture(Duration cost) {
    using std::chrono::milliseconds;
    constexpr milliseconds unnoticed(30);
    return std::clamp<Duration>(cost - unnoticed, milliseconds(1), milliseconds(250));
}

} // namespace throng::studio
