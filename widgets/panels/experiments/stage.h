#pragma once

#include "widgets/document/document.h"

class QAction;
class QFrame;
class QLabel;
class QPushButton;

namespace throng {
struct Study;
}

namespace throng::studio {

class FileActions;
class LiveSimulation;

// What experiments do to the viewport and the document. A study's scenario and its runs are shown as visits,
// so the user's own scenario waits untouched.
class Stage : public QObject {
    Q_OBJECT

public:
    Stage(Document& document, LiveSimulation& simulation, FileActions& files, QWidget& window);

    // What a new experiment is about: the open scenario, or what was open before a run took its place.
    const Scenario& subject() const;
    // It says what is being visited, and leads back. It is hidden otherwise.
    QWidget* bar() const;
    QList<QAction*> commands() const { return {skip_, back_}; } // those of the bar

    // Makes the study's scenario the subject. False if the user cancels.
    bool showScenarioOf(const Study& study);
    // `asker` is whatever plots the study. It can then learn whether a run of its own is still on show.
    void showRun(const Study& study, std::size_t run, const QObject* asker);
    std::optional<std::size_t> runShownOf(const QObject* asker) const;
    void forgetRunOf(const QObject* asker);

    // One undo step on the subject, which comes back into view for it.
    void edit(const QString& description, const Document::Change& change);

signals:
    void subjectChanged();

private:
    struct Beneath {
        ScenarioPtr scenario;
        bool isOwn = false;
    };

    bool showsRun() const;
    bool mayLeave(const Scenario& retained);
    void visit(Scenario scenario, const QString& caption);
    void goBack();
    void refresh();
    void offerSkip();

    Document& document_;
    LiveSimulation& simulation_;
    FileActions& files_;
    QFrame* bar_;
    QLabel* caption_;
    QAction* skip_;
    QAction* back_;
    QPushButton* skipButton_ = nullptr;
    std::optional<Beneath> beneath_; // while a run is visited
    const QObject* asker_ = nullptr;
    std::size_t run_ = 0;
    std::uint64_t warmup_ = 0; // of that run
};

} // namespace throng::studio
