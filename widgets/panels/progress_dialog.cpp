#include "widgets/panels/progress_dialog.h"

#include "widgets/theme/plain_text.h"

#include <QApplication>
#include <QDialog>
#include <QProgressBar>
#include <QPushButton>
#include <QThread>
#include <QThreadPool>
#include <QTimer>
#include <QVBoxLayout>

#include <atomic>
#include <future>

namespace throng::studio {
namespace {

class ProgressDialog : public QDialog {
public:
    ProgressDialog(QWidget* window, const QString& text)
        : QDialog(window), bar_(new QProgressBar), cancel_(new QPushButton(tr("Cancel"))) {
        setObjectName("progress");
        setWindowTitle(tr("Throng Studio"));
        setModal(true);
        setMinimumWidth(380);
        bar_->setRange(0, 0);
        QLabel* label = plainLabel(text);
        label->setWordWrap(true);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(label);
        layout->addWidget(bar_);
        layout->addWidget(cancel_, 0, Qt::AlignRight);
        connect(cancel_, &QPushButton::clicked, this, &QDialog::reject);
    }

protected:
    QProgressBar* bar_;
    QPushButton* cancel_;
};

// Cancelling only asks the work to stop, so the dialog stays until it has.
class InterruptingDialog : public ProgressDialog {
public:
    InterruptingDialog(QWidget* window, const QString& text) : ProgressDialog(window, text) {
        constexpr int steps = 1000;
        bar_->setRange(0, steps);
        bar_->setValue(0);
        auto* updates = new QTimer(this);
        updates->callOnTimeout(this, [this] { bar_->setValue(static_cast<int>(share_ * steps)); });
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
    std::atomic<double> share_ = 0;
    std::atomic<bool> cancelled_ = false;
};

} // namespace

void runWithProgress(QWidget* window, const QString& text,
                     const std::function<void(const KeepGoing&)>& work) {
    InterruptingDialog dialog(window, text);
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

QThreadPool& readingPool() {
    static QThreadPool* const pool = [] {
        auto* made = new QThreadPool(qApp);
        made->setMaxThreadCount(8); // abandoned work must not hold up the next
        return made;
    }();
    return *pool;
}

bool runOrAbandon(QWidget* window, const QString& text, std::function<void()> work) {
    using namespace std::chrono_literals;
    const auto task = std::make_shared<std::packaged_task<void()>>(std::move(work));
    std::future<void> outcome = task->get_future();
    readingPool().start([task] { (*task)(); });
    if (outcome.wait_for(300ms) != std::future_status::ready) {
        ProgressDialog dialog(window, text);
        QTimer polls;
        polls.callOnTimeout([&] {
            if (outcome.wait_for(0s) == std::future_status::ready) {
                dialog.accept();
            }
        });
        polls.start(30ms);
        if (dialog.exec() != QDialog::Accepted) {
            return false;
        }
    }
    outcome.get();
    return true;
}

} // namespace throng::studio
