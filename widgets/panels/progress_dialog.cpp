#include "widgets/panels/progress_dialog.h"

#include "widgets/theme/plain_text.h"

#include <QApplication>
#include <QDialog>
#include <QProgressBar>
#include <QPushButton>
#include <QThread>
#include <QTimer>
#include <QVBoxLayout>

#include <atomic>
#include <future>

namespace throng::studio {
namespace {

// Cancelling only asks the work to stop, so the dialog stays until it has.
class ProgressDialog : public QDialog {
public:
    ProgressDialog(QWidget* window, const QString& text)
        : QDialog(window), cancel_(new QPushButton(tr("Cancel"))) {
        constexpr int steps = 1000;
        setObjectName("progress");
        setWindowTitle(tr("Throng Studio"));
        setModal(true);
        setMinimumWidth(380);
        auto* bar = new QProgressBar;
        bar->setRange(0, steps);
        bar->setValue(0);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(plainLabel(text));
        layout->addWidget(bar);
        layout->addWidget(cancel_, 0, Qt::AlignRight);
        connect(cancel_, &QPushButton::clicked, this, &ProgressDialog::reject);

        auto* updates = new QTimer(this);
        updates->callOnTimeout(bar, [this, bar] { bar->setValue(static_cast<int>(share_ * steps)); });
        updates->start(100);
    }

    bool keepGoing(double share) {
        share_ = share;
        return !cancelled_;
    }

    void reject() override {
        cancelled_ = true;
        cancel_->setEnabled(false);
    }

private:
    QPushButton* cancel_;
    std::atomic<double> share_ = 0;
    std::atomic<bool> cancelled_ = false;
};

} // namespace

void runWithProgress(QWidget* window, const QString& text,
                     const std::function<void(const KeepGoing&)>& work) {
    ProgressDialog dialog(window, text);
    std::packaged_task<void()> task([&] { work([&](double share) { return dialog.keepGoing(share); }); });
    std::future<void> outcome = task.get_future();
    // Not a std::thread, on which QProcess does not work.
    const std::unique_ptr<QThread> thread(QThread::create(std::ref(task)));
    QObject::connect(thread.get(), &QThread::finished, &dialog, &QDialog::accept);
    thread->start();
    dialog.exec();
    // A program that is told to quit ends that loop early, and the work may be waiting for this thread.
    dialog.reject();
    while (!thread->wait(10)) {
        QApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
    }
    outcome.get();
}

} // namespace throng::studio
