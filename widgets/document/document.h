#pragma once

#include "model/input_error.h"
#include "model/scenario.h"

#include <QObject>
#include <QString>
#include <QUndoStack>

#include <functional>
#include <memory>
#include <optional>

namespace throng::studio {

using ScenarioPtr = std::shared_ptr<const Scenario>;

// As validate(), but it does not read a terrain again that `valid` has too.
void validateEdit(const Scenario& valid, const Scenario& edited);

// The open scenario, its file and its undo history. A scenario never changes: an edit makes a new one.
class Document : public QObject {
    Q_OBJECT

public:
    // Alters a copy of the scenario. It may throw InputError to refuse the edit.
    using Change = std::function<void(Scenario&)>;

    explicit Document(Scenario scenario);

    const Scenario& scenario() const { return *current_; }
    ScenarioPtr sharedScenario() const { return current_; }
    const Scenario& baseline() const { return *baseline_; } // as it was opened or last saved
    const QString& path() const { return path_; }           // empty until it has a file
    QString title() const;
    bool isModified() const { return !history_->isClean(); }

    void replace(Scenario scenario, const QString& path = {});
    // Throws InputError, and then the document and the file are as they were.
    void save(const QString& path);

    // A visit opens another scenario, with a history of its own, while the user's waits with its file and its
    // unsaved changes. A second visit takes the place of the first. replace() gives up both.
    void visit(Scenario scenario);
    void endVisit();
    bool isVisiting() const { return waiting_.has_value(); }
    const Scenario& ownScenario() const { return *(waiting_ ? waiting_->current : present()); }

    // For the timeline: scenario() gives this one, until null brings the present back. That is no change to
    // the document, and it is the present that is saved. An edit adopts the past first.
    void showPast(ScenarioPtr past);
    bool isShowingPast() const { return present_ != nullptr; }
    const ScenarioPtr& present() const { return present_ ? present_ : current_; }
    // What is shown becomes the present, in an undo step if the two differ.
    void adoptPast();
    // Goes back in the history if that leads to this scenario, and otherwise amends it.
    void moveTo(const QString& description, const ScenarioPtr& scenario);

    // For work that is in no file yet, such as an import.
    void markUnsaved();

    // One undo step. An invalid result is refused, and one that changes nothing is left out.
    void edit(const QString& description, const Change& change);
    // The same, but it joins the last step if that has the same description, as a held key's repeats do.
    void amend(const QString& description, const Change& change);

    // A gesture shows each update at once, and becomes one undo step when it ends. Every update starts from
    // the scenario as it was when the gesture began. Any other action interrupts the gesture first.
    void beginGesture(const QString& description);
    void updateGesture(const Change& change);
    // Throws InputError if the scenario is invalid, for a caller that shows the reason itself.
    void updateGestureTo(Scenario next);
    void endGesture();
    void cancelGesture();
    // Gives the gesture's owner the chance to end it, and cancels it otherwise.
    void interruptGesture();
    bool isInGesture() const { return gesture_.has_value(); }

    const QUndoStack& history() const { return *history_; }
    bool canUndo() const;
    void undo(); // in mid-gesture, it takes back that gesture alone
    void redo();

signals:
    void edited();
    void replaced();
    // Follows either of the above, and any change to the path, the baseline or the history.
    void changed();
    void gestureBegan();
    void gestureInterrupted();
    void gestureCancelled();
    void editRefused(const QString& reason);
    // Comes before the changed() of a scenario that the timeline has brought, and nobody has edited.
    void timeChanged();
    void presentWanted(); // the history is about to be used, and it belongs to the present
    void pastNotSaved();  // a save has left out what is shown

private:
    class Swap;

    struct Gesture {
        QString description;
        ScenarioPtr origin;
        bool amends = false;
    };

    struct Waiting {
        ScenarioPtr current;
        ScenarioPtr baseline;
        QString path;
    };

    void open(Scenario scenario, const QString& path);
    bool showIfValid(Scenario next); // false if it changes nothing
    void show(ScenarioPtr scenario);
    void returnToPresent();

    ScenarioPtr current_;
    ScenarioPtr present_; // null unless current_ is of the past
    ScenarioPtr baseline_;
    QString path_;
    QUndoStack ownHistory_;
    QUndoStack visitHistory_;
    QUndoStack* history_ = &ownHistory_;
    std::optional<Waiting> waiting_;
    std::optional<Gesture> gesture_;
};

} // namespace throng::studio
