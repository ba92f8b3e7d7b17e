#include "widgets/panels/timeline/recording_actions.h"

#include "lab/recording/recording.h"
#include "widgets/document/recent_files.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/panels/menu_command.h"
#include "widgets/panels/progress_dialog.h"
#include "widgets/panels/timeline/held_run.h"
#include "widgets/panels/timeline/previous_run.h"
#include "widgets/panels/timeline/track_picture.h"
#include "widgets/theme/theme.h"

#include <QDateTime>
#include <QFileInfo>

namespace throng::studio {

RecordingActions::RecordingActions(Document& document, LiveSimulation& simulation, QMenu& simulationMenu,
                                   QMenu& fileMenu, QWidget* window)
    : QObject(window), document_(document), simulation_(simulation), window_(window),
      record_(addMenuCommand(simulationMenu, "record", tr("Record to a file, or stop"), Qt::Key_F9,
                             [this] { toggleRecording(); })),
      save_(addMenuCommand(fileMenu, "saveRecording", {}, Qt::SHIFT | Qt::Key_F9, [this] { save(); })) {
    record_->setCheckable(true);
    record_->setIcon(icon("record"));
    const QList<QAction*> actions = fileMenu.actions();
    QAction* afterSaveAs = actions.value(actions.indexOf(fileMenu.findChild<QAction*>("saveAs")) + 1);
    fileMenu.insertAction(afterSaveAs, save_);
    addPreviousRun(fileMenu, afterSaveAs);

    connect(&simulation, &LiveSimulation::restarted, this,
            [this] { origin_ = QFileInfo(simulation_.timeline().opened).filePath(); });
    connect(&simulation, &LiveSimulation::timelineChanged, this, &RecordingActions::refresh);
    connect(&simulation, &LiveSimulation::playbackChanged, this, &RecordingActions::refresh);
    refresh();
}

void RecordingActions::addPreviousRun(QMenu& fileMenu, QAction* before) {
    auto* previous = new PreviousRun(document_, simulation_, this);
    QAction* action =
        newCommand(*this, "savePreviousRun", tr("Save the Pre&vious Run…"), {}, [this, previous] {
            document_.interruptGesture();
            const PreviousRun::Kept run = previous->kept();
            if (const QString path = askFile(tr("Save the Previous Run")); !path.isEmpty()) {
                write(*run.recording, run.bookmarks, run.recording->range(), path);
            }
        });
    action->setEnabled(false);
    fileMenu.insertAction(before, action);
    connect(previous, &PreviousRun::replaced, action, [this, previous, action] {
        action->setEnabled(true);
        if (!previous->kept().bookmarks.empty()) {
            emit noticed(tr("This is a new timeline. To keep the last one with its bookmarks, choose File → "
                            "Save the Previous Run."));
        }
    });
}

void RecordingActions::toggleRecording() {
    refresh(); // the button shows what is so, not what was asked for
    document_.interruptGesture();
    if (!simulation_.timeline().file.empty()) {
        simulation_.stopRecording();
        return;
    }
    const HeldRun held(simulation_);
    if (const QString path = askFile(tr("Record To")); !path.isEmpty()) {
        simulation_.startRecording(path);
    }
}

void RecordingActions::save() {
    document_.interruptGesture();
    const HeldRun held(simulation_);
    const QString path = askFile(tr("Save Recording"));
    if (const std::shared_ptr<const Recording> recording = simulation_.timeline().recording;
        recording && !path.isEmpty()) {
        write(*recording, simulation_.bookmarks(), simulation_.chosenOrWholeRange(), path);
    }
}

void RecordingActions::write(const Recording& recording, std::vector<Bookmark> bookmarks, TickRange part,
                             const QString& path) {
    std::erase_if(bookmarks, [&](const Bookmark& bookmark) { return !part.holds(bookmark.tick); });
    bool saved = false;
    attempt(window_, tr("The recording could not be saved."), [&] {
        runWithProgress(window_, tr("Saving the recording…"), [&](const KeepGoing& keepGoing) {
            saved = recording.saveAs(path.toStdU16String(), bookmarks, part, keepGoing);
        });
    });
    if (saved) {
        rememberRecentFile(QFileInfo(path).absoluteFilePath());
    }
}

QString RecordingActions::askFile(const QString& title) {
    const QString subject = QFileInfo(document_.title()).completeBaseName() +
                            QDateTime::currentDateTime().toString(" yyyy-MM-dd HHmmss");
    QString path = askFileToExport(window_, title, subject, {tr("Recordings"), "throng"});
    for (const QString& inUse : {origin_, QFileInfo(simulation_.timeline().file).filePath()}) {
        if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(inUse)) {
            ask(window_,
                tr("“%1” is open in this studio. Choose another name.").arg(QFileInfo(path).fileName()));
            return {};
        }
    }
    return path;
}

void RecordingActions::refresh() {
    const Timeline& timeline = simulation_.timeline();
    const bool isRecording = !timeline.file.empty();
    if (isRecording && !record_->data().toBool()) {
        rememberRecentFile(QFileInfo(timeline.file).filePath());
    }
    record_->setData(isRecording);
    record_->setEnabled(timeline.opened.empty());
    record_->setChecked(isRecording);
    record_->setText(isRecording ? tr("Stop Re&cording") : tr("Re&cord…"));
    if (isRecording) {
        const double seconds = static_cast<double>(timeline.range.last - timeline.fileStart) /
                               simulation_.frame()->scenario->settings.tickRate;
        record_->setIconText(tr("Rec %1").arg(timeText(std::floor(seconds))));
    } else {
        record_->setIconText(tr("Rec"));
    }

    save_->setEnabled(timeline.recording != nullptr);
    if (simulation_.chosenRange()) {
        save_->setText(tr("Save the Range as a Recor&ding…"));
    } else {
        save_->setText(timeline.opened.empty() ? tr("Save &What Just Happened…") : tr("Save Recor&ding As…"));
    }
}

} // namespace throng::studio
