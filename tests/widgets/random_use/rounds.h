#pragma once

#include <QString>

#include <memory>

namespace throng::studio::test {

// One studio, used at random in rounds. Each round has a seed, and starts from a small scene that follows
// from it. The same seed takes the same steps for as long as the studio is in the same state, which a run
// that plays by the clock may change. A hang ends the program.
class Rounds {
public:
    Rounds();
    ~Rounds();

    // It stops at the first fault.
    void play(std::uint32_t seed, int steps);
    // Brings the studio to one and the same state, for comparing what it holds.
    void tidyUp();
    // Closes the window in whatever state it is, and destroys it.
    void quit();

    QString faults() const; // with how to repeat them; empty if there are none
    QString summary() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace throng::studio::test
