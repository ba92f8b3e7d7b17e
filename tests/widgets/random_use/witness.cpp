#include "witness.h"

#include <atomic>

namespace throng::studio::test {
namespace {

constexpr qsizetype linesInAnAccount = 25;

std::atomic<Witness*> present = nullptr;
std::atomic<QtMessageHandler> usualHandler = nullptr;

// These come of a screen with no window manager, where a window may be gone before it gets the focus.
bool isAboutTheScreen(const QMessageLogContext& context) {
    return QByteArray(context.category) == "qt.qpa.xcb";
}

} // namespace

Witness::Witness(const QString& journalPath, std::chrono::milliseconds patience,
                 std::function<void(const QString&)> onHang)
    : journal_(journalPath) {
    if (!journal_.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) {
        qFatal("Cannot write %s.", qPrintable(journalPath));
    }
    present = this;
    usualHandler = qInstallMessageHandler(hear);
    watcher_ = std::thread([this, patience, call = std::move(onHang)] { watch(patience, call); });
}

Witness::~Witness() {
    qInstallMessageHandler(usualHandler);
    {
        const std::scoped_lock lock(mutex_);
        isLeaving_ = true;
    }
    leaving_.notify_one();
    watcher_.join();
}

void Witness::hear(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (type != QtWarningMsg && type != QtCriticalMsg) {
        usualHandler.load()(type, context, message);
    } else if (!isAboutTheScreen(context)) {
        present.load()->noteFault("Qt warns: " + message);
    }
}

void Witness::watch(std::chrono::milliseconds patience, const std::function<void(const QString&)>& onHang) {
    std::unique_lock lock(mutex_);
    for (std::uint64_t seen = steps_; !leaving_.wait_for(lock, patience, [this] { return isLeaving_; });) {
        if (std::exchange(seen, steps_) == steps_) {
            lock.unlock();
            noteFault("The studio hangs.");
            onHang(account());
            return;
        }
    }
}

void Witness::write(const QString& line) {
    journal_.write(line.toUtf8() + '\n');
    if (faults_.isEmpty()) {
        lastLines_.append(line);
        lastLines_ = lastLines_.last(std::min(lastLines_.size(), linesInAnAccount));
    }
}

void Witness::beginRound(const QString& howToRepeat) {
    const std::scoped_lock lock(mutex_);
    howToRepeat_ = howToRepeat;
    write("A new round. To start here: " + howToRepeat);
}

void Witness::noteStep(const QString& kind) {
    const std::scoped_lock lock(mutex_);
    ++counts_[kind];
    write(QString("%1 %2").arg(++steps_).arg(kind));
}

void Witness::noteDetail(const QString& detail) {
    const std::scoped_lock lock(mutex_);
    write("    " + detail);
}

// It is no step, so a dialog that never closes is a hang too.
void Witness::noteAnswer(const QString& kind, const QString& detail) {
    const std::scoped_lock lock(mutex_);
    ++counts_[kind];
    write("    " + kind + ": " + detail);
}

void Witness::noteFault(const QString& fault) {
    const std::scoped_lock lock(mutex_);
    write("FAULT " + fault);
    if (!faults_.contains(fault)) {
        faults_.append(fault);
    }
}

QString Witness::account() const {
    const std::scoped_lock lock(mutex_);
    return faults_.isEmpty()
               ? QString()
               : QString("%1\nTo repeat its round: %2\nThe last steps, of those in %3:\n%4")
                     .arg(faults_.join('\n'), howToRepeat_, journal_.fileName(), lastLines_.join('\n'));
}

QString Witness::tally() const {
    const std::scoped_lock lock(mutex_);
    QStringList parts;
    for (auto count = counts_.begin(); count != counts_.end(); ++count) {
        parts.append(QString("%1 %2").arg(*count).arg(count.key()));
    }
    return parts.join(", ");
}

} // namespace throng::studio::test
