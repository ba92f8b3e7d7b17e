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
    // Before the first tick there is no pace to judge by, and there may be no total.
    if (!onTerminal_ || ticksDone == 0 || (drawn_ && Clock::now() - lastDrawn_ < redrawInterval)) {
        return;
    }
    lastDrawn_ = Clock::now();
    const double share = static_cast<double>(ticksDone) / static_cast<double>(totalTicks_);
    const double secondsLeft =
        std::chrono::duration<double>(lastDrawn_ - start_).count() * (1 - share) / share;
    draw(share, fmt::format("tick {} of {}, {:.0f} s left", countText(ticksDone), countText(totalTicks_),
                            secondsLeft));
}

void ProgressBar::draw(double share, std::string_view text) {
    if (onTerminal_) {
        drawn_ = true;
        fmt::print(stderr, "\r[{:.<{}}] {:3.0f}%  {}{}",
                   std::string(static_cast<std::size_t>(share * barWidth), '#'), barWidth, 100 * share, text,
                   eraseRestOfLine);
    }
}

void ProgressBar::clear() {
    if (drawn_) {
        std::fprintf(stderr, "\r%s", eraseRestOfLine);
        drawn_ = false;
    }
}

} // namespace throng::cli
