#include "widgets/document/document.h"

#include "lab/scenario_files.h"
#include "model/validation.h"

#include <QFileInfo>

#include <utility>

namespace throng::studio {

constexpr int undoSteps = 500;

class Document::Swap : public QUndoCommand {
public:
    Swap(Document& document, const QString& description, ScenarioPtr before, ScenarioPtr after)
        : QUndoCommand(description), document_(document), before_(std::move(before)),
          after_(std::move(after)) {}

    void undo() override { document_.show(before_); }
    void redo() override { document_.show(after_); }

private:
    Document& document_;
    ScenarioPtr before_;
    ScenarioPtr after_;
};

Document::Document(Scenario scenario)
    : current_(std::make_shared<const Scenario>(std::move(scenario))), baseline_(current_) {
    history_.setUndoLimit(undoSteps);
}

QString Document::title() const {
    if (!path_.isEmpty()) {
        return QFileInfo(path_).fileName();
    }
    return current_->name.empty() ? tr("Untitled") : QString::fromStdString(current_->name);
}

void Document::replace(Scenario scenario, const QString& path) {
    cancelGesture();
    current_ = std::make_shared<const Scenario>(std::move(scenario));
    baseline_ = current_;
    path_ = path;
    history_.clear();
    emit replaced();
    emit changed();
}

void Document::save(const QString& path) {
    cancelGesture();
    saveScenario(path.toStdU16String(), *current_);
    baseline_ = current_;
    path_ = QFileInfo(path).absoluteFilePath();
    history_.setClean();
    emit changed();
}

void Document::markUnsaved() {
    history_.resetClean();
    emit changed();
}

void Document::edit(const QString& description, const Change& change) {
    beginGesture(description);
    updateGesture(change);
    endGesture();
}

void Document::beginGesture(const QString& description) {
    cancelGesture();
    gesture_ = Gesture{description, current_};
}

void Document::updateGesture(const Change& change) {
    if (!gesture_) {
        return;
    }
    try {
        Scenario next = *gesture_->origin;
        change(next);
        validate(next);
        if (next != *current_) {
            show(std::make_shared<const Scenario>(std::move(next)));
        }
    } catch (const InputError& error) {
        emit editRefused(QString::fromUtf8(error.what()));
    }
    emit changed();
}

// Nothing is pushed before this, so a cancelled gesture does not cost the steps that could be redone.
void Document::endGesture() {
    const std::optional<Gesture> gesture = std::exchange(gesture_, std::nullopt);
    if (!gesture) {
        return;
    }
    if (*gesture->origin != *current_) {
        history_.push(new Swap(*this, gesture->description, gesture->origin, current_));
    }
    emit changed();
}

void Document::cancelGesture() {
    const std::optional<Gesture> gesture = std::exchange(gesture_, std::nullopt);
    if (!gesture) {
        return;
    }
    emit gestureCancelled();
    show(gesture->origin);
    emit changed();
}

bool Document::canUndo() const {
    return gesture_.has_value() || history_.canUndo();
}

void Document::undo() {
    if (gesture_) {
        cancelGesture();
        return;
    }
    history_.undo();
    emit changed();
}

void Document::redo() {
    cancelGesture();
    history_.redo();
    emit changed();
}

void Document::show(ScenarioPtr scenario) {
    if (scenario != current_) {
        current_ = std::move(scenario);
        emit edited();
    }
}

} // namespace throng::studio
