#include "widgets/panels/timeline/recording_actions.h"

#include "lab/recording/recording.h"
#include "widgets/document/recent_files.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/panels/held_run.h"
#include "widgets/panels/menu_command.h"
#include "widgets/panels/progress_dialog.h"
#include "widgets/panels/timeline/track_picture.h"
#include "widgets/theme/theme.h"

#include <QDateTime>
#include <QFileInfo>

namespace throng::studio {
namespace {

QString textOf(const std::filesystem::path& path) {
    return QString::fromStdU16String(path.u16string());
}

} // namespace

RecordingActions::RecordingActions(Document& document, LiveSimulation& simulation, QMenu& simulationMenu,
                                   QMenu& fileMenu, QWidget* window)
    : QObject(window), document_(document), simulation_(simulation), window_(window),
      record_(addMenuCommand(simulationMenu, "record", tr("Record to a file, or stop"), Qt::Key_F9,
                             [this] { toggleRecording(); })),
      save_(addMenuCommand(fileMenu, "saveRecording", {}, Qt::SHIFT | Qt::Key_F9, [this] { save(); })) {
    record_->setCheckable(true);
    record_->setIcon(icon("record"));
    const QList<QAction*> actions = fileMenu.actions();
    fileMenu.insertAction(actions.value(actions.indexOf(fileMenu.findChild<QAction*>("saveAs")) + 1), save_);

    connect(&simulation, &LiveSimulation::restarted, this,
            [this] { origin_ = textOf(simulation_.timeline().opened); });
    connect(&simulation, &LiveSimulation::timelineChanged, this, &RecordingActions::refresh);
    connect(&simulation, &LiveSimulation::playbackChanged, this, &RecordingActions::refresh);
    refresh();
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
        const TickRange part = simulation_.chosenOrWholeRange();
        std::vector<Bookmark> bookmarks = simulation_.bookmarks();
        std::erase_if(bookmarks, [&](const Bookmark& bookmark) { return !part.holds(bookmark.tick); });
        bool saved = false;
        attempt(window_, tr("The recording could not be saved."), [&] {
            runWithProgress(window_, tr("Saving the recording…"), [&](const KeepGoing& keepGoing) {
                saved = recording->saveAs(path.toStdU16String(), bookmarks, part, keepGoing);
            });
        });
        if (saved) {
            rememberRecentFile(QFileInfo(path).absoluteFilePath());
        }
    }
}

QString RecordingActions::askFile(const QString& title) {
    const QString subject = QFileInfo(document_.title()).completeBaseName() +
                            QDateTime::currentDateTime().toString(" yyyy-MM-dd HHmmss");
    QString path = askFileToExport(window_, title, subject, {tr("Recordings"), "throng"});
    for (const QString& inUse : {origin_, textOf(simulation_.timeline().file)}) {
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
        rememberRecentFile(textOf(timeline.file));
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
