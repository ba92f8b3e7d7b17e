#include "progress_bar.h"

#include "model/wording.h"

#include <fmt/core.h>
#include <unistd.h>

namespace throng::cli {
namespace {

constexpr std::size_t barWidth = 24;
constexpr std::chrono::milliseconds redrawInterval(100);
constexpr const char* eraseRestOfLine = "\x1b[K";

} // namespace

ProgressBar::ProgressBar(std::uint64_t totalTicks)
    : totalTicks_(totalTicks), onTerminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::update(std::uint64_t ticksDone) {
    if (!onTerminal_ || (drawn_ && Clock::now() - lastDrawn_ < redrawInterval)) {
        return;
    }
    lastDrawn_ = Clock::now();
    drawn_ = true;
    const double share = static_cast<double>(ticksDone) / static_cast<double>(totalTicks_);
    const double secondsLeft =
        std::chrono::duration<double>(lastDrawn_ - start_).count() * (1 - share) / share;
    fmt::print(stderr, "\r[{:.<{}}] {:3.0f}%  tick {} of {}, {:.0f} s left{}",
               std::string(static_cast<std::size_t>(share * barWidth), '#'), barWidth, 100 * share,
               countText(ticksDone), countText(totalTicks_), secondsLeft, eraseRestOfLine);
}

void ProgressBar::clear() {
    if (drawn_) {
        std::fprintf(stderr, "\r%s", eraseRestOfLine);
        drawn_ = false;
    }
}

} // namespace throng::cli
