#include "widgets/document/document_link.h"

#include <QScopedValueRollback>

#include <utility>

namespace throng::studio {

DocumentLink::DocumentLink(Document& document, Mailbox& mailbox)
    : document_(document), mailbox_(mailbox), present_(stage(document.sharedScenario())), shown_(present_) {
    connect(&document, &Document::replaced, this, [this] {
        present_ = shown_ = stage(document_.sharedScenario());
        if (!leading_) {
            send(request::Restart{present_, "something else was opened"});
        }
        emit mutingChanged();
    });
    connect(&document, &Document::edited, this, &DocumentLink::followEdit);
    connect(&document, &Document::changed, this, &DocumentLink::catchUp, Qt::QueuedConnection);
    restart();
}

void DocumentLink::restart() {
    expectPresent();
    send(request::Restart{present_, "the run restarted"});
}

void DocumentLink::open(const Recording& recording, const std::filesystem::path& path) {
    const ScenarioPtr start = recording.scenarioAt(recording.range().first);
    document_.cancelGesture();
    const QScopedValueRollback leading(leading_, true);
    document_.replace(*start);
    send(request::Open{recording, path});
}

void DocumentLink::setMuting(Muting muting) {
    document_.adoptPast();
    follow(std::move(muting));
}

void DocumentLink::followEdit() {
    if (leading_) {
        return;
    }
    Muting muting = shown_.muting;
    if (!muting.empty()) {
        muting.follow(*shown_.written, document_.scenario());
    }
    follow(std::move(muting));
}

void DocumentLink::follow(Muting muting) {
    present_ = stage(document_.sharedScenario(), std::move(muting));
    const Staging before = std::exchange(shown_, present_);
    send(request::Follow{before, shown_});
    if (!before.muting.empty() || !shown_.muting.empty()) {
        emit mutingChanged();
    }
}

void DocumentLink::change(request::Any request) {
    document_.adoptPast();
    present_ = shown_;
    send(std::move(request));
}

void DocumentLink::returnToOriginal() {
    send(request::Fork::ReturnToOriginal);
    returning_ = true;
}

void DocumentLink::expectPresent() {
    heard_.reset();
    show(present_, nullptr);
}

void DocumentLink::send(request::Any request) {
    heard_.reset();
    lastChange_ = mailbox_.send(std::move(request));
}

void DocumentLink::hear(const Stagings& stagings, std::uint64_t requestsServed) {
    if (requestsServed >= lastChange_) {
        heard_ = stagings;
        catchUp();
    }
}

void DocumentLink::catchUp() {
    if (!heard_ || document_.isInGesture()) {
        return;
    }
    const Stagings stagings = *std::exchange(heard_, std::nullopt);
    const bool returned = std::exchange(returning_, false);
    if (std::exchange(present_, stagings.present).written != present_.written) {
        const QScopedValueRollback leading(leading_, true);
        document_.moveTo(returned ? tr("Return to Original") : tr("Follow the Original"), present_.written);
    }
    show(stagings.past.value_or(present_), stagings.past ? stagings.past->written : nullptr);
}

void DocumentLink::show(const Staging& staging, const ScenarioPtr& past) {
    const Muting before = std::exchange(shown_, staging).muting;
    {
        const QScopedValueRollback leading(leading_, true);
        document_.showPast(past);
    }
    if (before != shown_.muting) {
        emit mutingChanged();
    }
}

} // namespace throng::studio
