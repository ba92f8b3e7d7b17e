#pragma once

#include <QFile>
#include <QMap>
#include <QStringList>

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace throng::studio::test {

// Notes what a random user does and what goes wrong meanwhile. Every warning through Qt counts as a fault.
// There is one at a time, and any thread may use it.
class Witness {
public:
    // The journal is written line by line, so that it outlasts a crash. `onHang` gets the account, on another
    // thread, if no step is noted for as long as `patience`.
    Witness(const QString& journalPath, std::chrono::milliseconds patience,
            std::function<void(const QString&)> onHang);
    Witness(const Witness&) = delete;
    Witness& operator=(const Witness&) = delete;
    ~Witness();

    void beginRound(const QString& howToRepeat);
    void noteStep(const QString& kind);
    void noteDetail(const QString& detail); // of the last step
    void noteAnswer(const QString& kind, const QString& detail);
    void noteFault(const QString& fault);

    // The faults, the last steps and how to repeat them. Empty while there is no fault.
    QString account() const;
    // "12 slider, 3 undo"
    QString tally() const;

private:
    static void hear(QtMsgType type, const QMessageLogContext& context, const QString& message);
    void watch(std::chrono::milliseconds patience, const std::function<void(const QString&)>& onHang);
    void write(const QString& line);

    mutable std::mutex mutex_;
    std::condition_variable leaving_;
    bool isLeaving_ = false;
    std::uint64_t steps_ = 0;
    QFile journal_;
    QStringList lastLines_;
    QStringList faults_;
    QString howToRepeat_;
    QMap<QString, int> counts_;
    std::thread watcher_;
};

} // namespace throng::studio::test
