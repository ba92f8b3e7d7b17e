#pragma once

namespace throng::studio {

class LiveSimulation;

// Pauses the run for as long as it lives, so that the moment does not pass while a dialog is open.
// Once it is made, the timeline's recordings hold all that the timeline shows.
class HeldRun {
public:
    explicit HeldRun(LiveSimulation& simulation);
    HeldRun(const HeldRun&) = delete;
    HeldRun& operator=(const HeldRun&) = delete;
    ~HeldRun();

private:
    LiveSimulation& simulation_;
    bool wasPlaying_;
};

} // namespace throng::studio
