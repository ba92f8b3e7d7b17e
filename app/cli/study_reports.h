#pragma once

#include "progress_bar.h"

#include "studies/budget.h"
#include "studies/tuning.h"

// What the commands for studies print.
namespace throng::cli {

// A bar on a terminal. In a log, which is where a long sweep's output often goes, a line now and then.
class StudyProgressLine {
public:
    void show(const StudyProgress& progress, const std::string& more = "");
    void warn(const std::string& text);
    void clear() { bar_.clear(); }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::seconds logInterval{10};

    ProgressBar bar_;
    Clock::time_point nextLine_ = Clock::now() + logInterval / 5;
};

void printSweep(const SweepResults& results, const std::string& folder, std::size_t doneBefore);
void printTuning(const Study& study, const Tuning& tuning, const std::string& winnersFile);

} // namespace throng::cli
