#pragma once

#include "lab/output_file.h"
#include "lab/recording/contents.h"

#include <QImage>
#include <QProcess>
#include <QTemporaryDir>

namespace throng::studio {

// A video that ffmpeg encodes, and that appears whole or not at all. The name's suffix chooses WebM, Matroska
// or QuickTime; any other gives MP4. Everything throws InputError.
class VideoFile {
public:
    // Throws if ffmpeg is not on the PATH.
    static QString findFfmpeg();
    // Players want even sides.
    static QSize usableSize(QSize wanted);

    // `size` must be usable.
    VideoFile(const QString& path, QSize size, int framesPerSecond);
    VideoFile(const VideoFile&) = delete;
    VideoFile& operator=(const VideoFile&) = delete;
    ~VideoFile(); // discards what was not committed

    // While they wait for ffmpeg they ask `keepWaiting`, and return false if it says no.
    bool add(const QImage& picture, const std::function<bool()>& keepWaiting);
    bool commit(const std::function<bool()>& keepWaiting);

private:
    [[noreturn]] void fail();

    OutputFile file_;
    QTemporaryDir folder_;
    QString encoded_; // ffmpeg never sees the user's name for it, which it might take for an option or a URL
    QProcess ffmpeg_;
};

} // namespace throng::studio
