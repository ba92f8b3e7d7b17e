#include "widgets/panels/exports/video_file.h"

#include "model/input_error.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace throng::studio {
namespace {

constexpr int pollMilliseconds = 50;

[[noreturn]] void refuse(const QString& message) {
    throw InputError(message.toStdString());
}

QString containerFor(const QString& path) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    return suffix == "webm" || suffix == "mkv" || suffix == "mov" ? suffix : "mp4";
}

// The codec is the container's usual one among those that this ffmpeg has.
QStringList argumentsFor(const QString& output, QSize size, int framesPerSecond) {
    QStringList arguments =
        QString("-loglevel error -f rawvideo -pixel_format rgb24 -video_size %1x%2 -framerate %3 -i pipe:0 "
                "-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709 "
                "-pix_fmt yuv420p -crf 18 -b:v 0")
            .arg(size.width())
            .arg(size.height())
            .arg(framesPerSecond)
            .split(' ');
    if (output.endsWith(".mp4")) {
        arguments << "-movflags"
                  << "+faststart"; // so that it plays while it downloads
    }
    return arguments << "file:" + output;
}

} // namespace

QString VideoFile::findFfmpeg() {
    QString program = QStandardPaths::findExecutable("ffmpeg");
    if (program.isEmpty()) {
        refuse(QObject::tr("Videos need the program ffmpeg, and it is not on the PATH. On Debian and Ubuntu, "
                           "install it with: sudo apt install ffmpeg"));
    }
    return program;
}

QSize VideoFile::usableSize(QSize wanted) {
    return QSize(wanted.width() / 2 * 2, wanted.height() / 2 * 2).expandedTo({2, 2});
}

VideoFile::VideoFile(const QString& path, QSize size, int framesPerSecond) : file_(path.toStdU16String()) {
    if (!folder_.isValid()) {
        refuse(
            QObject::tr("There is no temporary folder for ffmpeg to work in: %1").arg(folder_.errorString()));
    }
    encoded_ = folder_.filePath("video." + containerFor(path));
    ffmpeg_.setProcessChannelMode(QProcess::MergedChannels);
    ffmpeg_.start(findFfmpeg(), argumentsFor(encoded_, size, framesPerSecond));
    if (!ffmpeg_.waitForStarted()) {
        refuse(QObject::tr("ffmpeg (%1) could not be started: %2")
                   .arg(ffmpeg_.program(), ffmpeg_.errorString()));
    }
}

VideoFile::~VideoFile() {
    ffmpeg_.kill();
    ffmpeg_.waitForFinished();
}

bool VideoFile::add(const QImage& picture, const std::function<bool()>& keepWaiting) {
    const QImage pixels = picture.convertToFormat(QImage::Format_RGB888);
    for (int row = 0; row < pixels.height() && ffmpeg_.state() == QProcess::Running; ++row) {
        ffmpeg_.write(reinterpret_cast<const char*>(pixels.constScanLine(row)), qint64{3} * pixels.width());
    }
    while (ffmpeg_.state() == QProcess::Running && ffmpeg_.error() != QProcess::WriteError) {
        if (ffmpeg_.bytesToWrite() == 0) {
            return true;
        }
        if (!ffmpeg_.waitForBytesWritten(pollMilliseconds) && !keepWaiting()) {
            return false;
        }
    }
    fail();
}

bool VideoFile::commit(const std::function<bool()>& keepWaiting) {
    ffmpeg_.closeWriteChannel();
    while (ffmpeg_.state() != QProcess::NotRunning) {
        if (!ffmpeg_.waitForFinished(pollMilliseconds) && !keepWaiting()) {
            return false;
        }
    }
    QFile video(encoded_);
    if (ffmpeg_.exitStatus() != QProcess::NormalExit || ffmpeg_.exitCode() != 0 ||
        !video.open(QIODevice::ReadOnly) || video.size() == 0) {
        fail();
    }
    while (!video.atEnd()) {
        const QByteArray part = video.read(qint64{1} << 20U);
        if (part.isEmpty()) {
            refuse(QObject::tr("What ffmpeg wrote could not be read: %1").arg(video.errorString()));
        }
        file_.write({part.data(), static_cast<std::size_t>(part.size())});
    }
    if (!keepWaiting()) {
        return false;
    }
    file_.commit();
    return true;
}

void VideoFile::fail() {
    constexpr qsizetype mostCharacters = 600;
    ffmpeg_.waitForFinished(2'000); // for its last words
    const QString cause =
        ffmpeg_.state() != QProcess::NotRunning ? QObject::tr("ffmpeg takes no more pictures.")
        : ffmpeg_.exitStatus() == QProcess::CrashExit
            ? QObject::tr("ffmpeg crashed or was killed.")
            : QObject::tr("ffmpeg made no video, and ended with status %1.").arg(ffmpeg_.exitCode());
    const QString words = QString::fromLocal8Bit(ffmpeg_.readAll()).trimmed().right(mostCharacters);
    refuse(words.isEmpty() ? cause : cause + "\n" + words);
}

} // namespace throng::studio
