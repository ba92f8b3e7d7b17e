#include "widgets/document/document.h"

#include "lab/scenario_files.h"
#include "model/validation.h"

#include <QFileInfo>

#include <utility>

namespace throng::studio {

constexpr int undoSteps = 500;

void validateEdit(const Scenario& valid, const Scenario& edited) {
    if (!edited.arena.terrain || edited.arena.terrain != valid.arena.terrain) {
        validate(edited);
        return;
    }
    Scenario rest = edited;
    rest.arena.terrain.reset();
    validate(rest);
}

class Document::Swap : public QUndoCommand {
public:
    Swap(Document& document, const Gesture& gesture, ScenarioPtr after)
        : QUndoCommand(gesture.description), document_(document), before_(gesture.origin),
          after_(std::move(after)), amends_(gesture.amends) {}

    void undo() override { document_.show(before_); }
    void redo() override { document_.show(after_); }
    int id() const override { return 0; }
    const Scenario& before() const { return *before_; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto& next = static_cast<const Swap&>(*command);
        const bool joins = next.amends_ && next.text() == text();
        if (joins) {
            after_ = next.after_;
        }
        return joins;
    }

private:
    Document& document_;
    ScenarioPtr before_;
    ScenarioPtr after_;
    bool amends_;
};

Document::Document(Scenario scenario)
    : current_(std::make_shared<const Scenario>(std::move(scenario))), baseline_(current_) {
    ownHistory_.setUndoLimit(undoSteps);
    visitHistory_.setUndoLimit(undoSteps);
}

QString Document::title() const {
    if (!path_.isEmpty()) {
        return QFileInfo(path_).fileName();
    }
    return current_->name.empty() ? tr("Untitled") : QString::fromStdString(current_->name);
}

void Document::replace(Scenario scenario, const QString& path) {
    cancelGesture();
    waiting_.reset();
    history_ = &ownHistory_;
    open(std::move(scenario), path);
}

void Document::visit(Scenario scenario) {
    interruptGesture();
    if (!waiting_) {
        waiting_ = {present(), baseline_, path_};
    }
    history_ = &visitHistory_;
    open(std::move(scenario), {});
}

void Document::endVisit() {
    if (!waiting_) {
        return;
    }
    interruptGesture();
    present_.reset();
    current_ = waiting_->current;
    baseline_ = waiting_->baseline;
    path_ = waiting_->path;
    waiting_.reset();
    history_ = &ownHistory_;
    emit replaced();
    emit changed();
}

void Document::open(Scenario scenario, const QString& path) {
    present_.reset();
    current_ = std::make_shared<const Scenario>(std::move(scenario));
    baseline_ = current_;
    path_ = path;
    history_->clear();
    emit replaced();
    emit changed();
}

void Document::save(const QString& path) {
    interruptGesture();
    saveScenario(path.toStdU16String(), *present());
    baseline_ = present();
    path_ = QFileInfo(path).absoluteFilePath();
    history_->setClean();
    emit changed();
    if (present_ && *present_ != *current_) {
        emit pastNotSaved();
    }
}

void Document::showPast(ScenarioPtr past) {
    ScenarioPtr shown = present();
    present_ = past ? std::exchange(shown, std::move(past)) : nullptr;
    if (const ScenarioPtr before = std::exchange(current_, std::move(shown));
        before != current_ && *before != *current_) {
        emit timeChanged();
        emit edited();
        emit changed();
    }
}

void Document::adoptPast() {
    if (const ScenarioPtr left = std::exchange(present_, nullptr); left && *left != *current_) {
        history_->push(new Swap(*this, {tr("Rewind"), left}, current_));
        emit changed();
    }
}

void Document::moveTo(const QString& description, const ScenarioPtr& scenario) {
    interruptGesture();
    showPast(nullptr);
    if (*scenario == *current_) {
        return;
    }
    int step = history_->index() - 1;
    while (step >= 0 && static_cast<const Swap*>(history_->command(step))->before() != *scenario) {
        --step;
    }
    if (step >= 0) {
        history_->setIndex(step);
    } else {
        history_->push(new Swap(*this, {description, current_, true}, scenario));
    }
    emit timeChanged();
    emit changed();
}

void Document::returnToPresent() {
    if (present_) {
        emit presentWanted();
        showPast(nullptr);
    }
}

void Document::markUnsaved() {
    history_->resetClean();
    emit changed();
}

void Document::edit(const QString& description, const Change& change) {
    beginGesture(description);
    updateGesture(change);
    endGesture();
}

void Document::amend(const QString& description, const Change& change) {
    interruptGesture();
    gesture_ = Gesture{description, current_, true};
    updateGesture(change);
    endGesture();
}

void Document::beginGesture(const QString& description) {
    interruptGesture();
    gesture_ = Gesture{description, current_};
    emit gestureBegan();
}

void Document::updateGesture(const Change& change) {
    if (!gesture_) {
        return;
    }
    try {
        Scenario next = *gesture_->origin;
        change(next);
        showIfValid(std::move(next));
    } catch (const InputError& error) {
        emit editRefused(QString::fromUtf8(error.what()));
    }
    emit changed();
}

void Document::updateGestureTo(Scenario next) {
    if (gesture_ && showIfValid(std::move(next))) {
        emit changed();
    }
}

bool Document::showIfValid(Scenario next) {
    if (next == *current_) {
        return false;
    }
    validateEdit(*current_, next);
    adoptPast();
    show(std::make_shared<const Scenario>(std::move(next)));
    return true;
}

// Nothing is pushed before this, so a cancelled gesture does not cost the steps that could be redone.
void Document::endGesture() {
    const std::optional<Gesture> gesture = std::exchange(gesture_, std::nullopt);
    if (!gesture) {
        return;
    }
    if (*gesture->origin != *current_) {
        history_->push(new Swap(*this, *gesture, current_));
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

void Document::interruptGesture() {
    if (gesture_) {
        emit gestureInterrupted();
        cancelGesture();
    }
}

bool Document::canUndo() const {
    return gesture_.has_value() || history_->canUndo();
}

void Document::undo() {
    if (gesture_) {
        cancelGesture();
        return;
    }
    if (history_->canUndo()) {
        returnToPresent();
        history_->undo();
    }
    emit changed();
}

void Document::redo() {
    cancelGesture();
    if (history_->canRedo()) {
        returnToPresent();
        history_->redo();
    }
    emit changed();
}

void Document::show(ScenarioPtr scenario) {
    if (scenario != current_) {
        current_ = std::move(scenario);
        emit edited();
    }
}

} // namespace throng::studio
