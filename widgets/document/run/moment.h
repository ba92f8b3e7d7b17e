#pragma once

#include "widgets/document/frame.h"
#include "widgets/document/run/sample_window.h"
#include "widgets/document/run/staging.h"

namespace throng::studio {

// What the document is to have.
struct Stagings {
    Staging present;             // of an opened file, its start
    std::optional<Staging> past; // that of the frame, unless the timeline is live
};

// All that the studio shows of one tick.
struct Moment {
    Timeline timeline;
    Stagings stagings;
    FramePtr frame;
    FramePtr originalFrame;
    SampleNews samples;
    SampleNews originalSamples;
};

} // namespace throng::studio
