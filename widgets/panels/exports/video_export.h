#pragma once

#include "lab/insight/watch.h"
#include "lab/recording/contents.h"
#include "widgets/viewport/graphics.h"
#include "widgets/viewport/view.h"

class QWidget;

namespace throng {
class Recording;
}

namespace throng::studio {

// Which tick each of a video's frames shows. The clock has no say in it.
struct VideoTiming {
    TickRange range;
    double tickRate = 60;
    int framesPerSecond = 30;
    double speed = 1; // simulated seconds for each of the video's

    std::uint64_t frameCount() const;
    std::uint64_t tickOf(std::uint64_t frame) const;
};

struct VideoExport {
    QString path;
    QSize size;
    VideoTiming timing;
    std::shared_ptr<const Recording> recording;
    std::shared_ptr<const Recording> original; // to be shown beside it, or null
    Graphics graphics;
    View view;
    Watch watch;
};

// Shows its progress over the window. False if the user cancelled. Throws InputError.
bool exportVideo(QWidget* window, const VideoExport& request);

} // namespace throng::studio
