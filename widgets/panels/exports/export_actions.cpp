#include "widgets/panels/exports/export_actions.h"

#include "lab/execution.h"
#include "lab/recording/range_export.h"
#include "widgets/panels/exports/range_dialog.h"
#include "widgets/panels/exports/video_file.h"
#include "widgets/panels/exports/view_pictures.h"
#include "widgets/panels/plots/plot_files.h"
#include "widgets/panels/progress_dialog.h"
#include "widgets/panels/timeline/held_run.h"
#include "widgets/theme/plain_text.h"
#include "widgets/viewport/viewport.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageWriter>
#include <QMenu>

namespace throng::studio {
namespace {

void savePicture(const QImage& picture, const QString& path) {
    const QByteArray suffix = QFileInfo(path).suffix().toLower().toUtf8();
    const bool isJpeg =
        (suffix == "jpg" || suffix == "jpeg") && QImageWriter::supportedImageFormats().contains(suffix);
    QBuffer bytes;
    picture.save(&bytes, isJpeg ? "JPEG" : "PNG", isJpeg ? 92 : -1);
    OutputFile file(path.toStdU16String());
    file.write(bytes.data().toStdString());
    file.commit();
}

} // namespace

ExportActions::ExportActions(Document& document, LiveSimulation& simulation, const Viewport& viewport,
                             QMenu& menu, QWidget* window)
    : QObject(window), document_(document), simulation_(simulation), viewport_(viewport), window_(window) {
    const auto addTable = [&](const QString& name, const QString& text, const Table& table) {
        menu.addAction(text, this, [this, table] { exportTable(table); })->setObjectName(name);
    };
    const FileKind csv{tr("CSV tables"), "csv"};
    addTable("exportTrajectories", tr("&Trajectories as CSV…"),
             {tr("Export Trajectories"), "trajectories", csv, &TableFiles::trajectories});
    addTable("exportPedpy", tr("Trajectories for Ped&Py…"),
             {tr("Export for PedPy"), "pedpy", {tr("Text files"), "txt"}, &TableFiles::pedpy});
    addTable("exportMetrics", tr("&Metrics as CSV…"),
             {tr("Export Metrics"), "metrics", csv, &TableFiles::metrics});
    menu.addAction(tr("&Video…"), this, &ExportActions::exportVideo)->setObjectName("exportVideo");
    menu.addSeparator();
    QAction* picture = menu.addAction(tr("P&icture of the View…"), this, &ExportActions::exportPicture);
    picture->setObjectName("exportPicture");
    picture->setShortcut(Qt::Key_F12);
    QMenu* plots = menu.addMenu(tr("P&lot"));
    plots->setObjectName("exportPlot");
    connect(&menu, &QMenu::aboutToShow, this, [this, plots] { listShownPlots(*plots, *window_); });
}

void ExportActions::exportTable(const Table& table) {
    withRange(table.title, std::nullopt, tr("The range could not be exported."),
              [&](const RangeDialog& choice) {
                  const QString path =
                      askFileToExport(window_, table.title, runName() + " " + table.subject, table.kind);
                  if (path.isEmpty()) {
                      return;
                  }
                  RangeExport request{.range = choice.range(), .files = {.every = choice.every()}};
                  request.files.*table.file = path.toStdU16String();
                  const std::shared_ptr<const Recording> recording = choice.recording();
                  RangeExportResult result;
                  runWithProgress(window_, tr("Writing the table…"), [&](const KeepGoing& keepGoing) {
                      result = exportRange(*recording, request, makeExecution(), keepGoing);
                  });
                  if (!result.cancelled && !result.note.empty()) {
                      emit warned(QFileInfo(path).fileName() + ": " + toQString(result.note));
                  }
              });
}

void ExportActions::exportPicture() {
    // As they are now, for the run goes on behind the dialog.
    const FramePtr frame = viewport_.frame();
    const FramePtr original = viewport_.otherFrame();
    const View view = viewport_.view();
    const QSize size = viewSize() * std::max(2 / viewport_.devicePixelRatioF(), 1.0);
    if (!frame) {
        return;
    }
    document_.interruptGesture();
    const QString path = askFileToExport(window_, tr("Export Picture"),
                                         tr("%1 tick %2").arg(runName(), QString::number(frame->tick)),
                                         {tr("PNG pictures"), "png"});
    if (!path.isEmpty()) {
        attempt(window_, tr("The picture could not be saved."), [&] {
            ViewPictures pictures(viewport_.graphics(), size, original != nullptr);
            savePicture(pictures.take(*frame, original.get(), view), path);
        });
    }
}

void ExportActions::exportVideo() {
    const QString failure = tr("The video could not be made.");
    const QString title = tr("Export Video");
    document_.interruptGesture();
    if (!attempt(window_, failure, VideoFile::findFfmpeg)) {
        return;
    }
    withRange(title, viewSize(), failure, [&](const RangeDialog& choice) {
        const VideoExport request{.path =
                                      askFileToExport(window_, title, runName(), {tr("MP4 videos"), "mp4"}),
                                  .size = choice.videoSize(),
                                  .timing = choice.timing(),
                                  .recording = choice.recording(),
                                  .original = choice.originalBeside(),
                                  .graphics = viewport_.graphics(),
                                  .view = {viewport_.camera(), viewport_.view().options, {}},
                                  .watch = simulation_.watch()};
        const QString note = storedFramesNote(*request.recording);
        if (!request.path.isEmpty() && studio::exportVideo(window_, request) && !note.isEmpty()) {
            emit warned(QFileInfo(request.path).fileName() + ": " + note);
        }
    });
}

void ExportActions::withRange(const QString& title, std::optional<QSize> view, const QString& failure,
                              const std::function<void(const RangeDialog&)>& work) {
    document_.interruptGesture();
    const HeldRun held(simulation_);
    attempt(window_, failure, [&] {
        if (!simulation_.timeline().recording) {
            throw InputError(
                tr("This crowd is too large for the rewind memory, so nothing of its past is kept. "
                   "Record it to a file, and export from that.")
                    .toStdString());
        }
        RangeDialog dialog(window_, title, simulation_.timeline(), simulation_.chosenOrWholeRange(), view);
        if (dialog.exec() == QDialog::Accepted) {
            work(dialog);
        }
    });
}

QSize ExportActions::viewSize() const {
    return QSize(viewport_.width() * (viewport_.otherFrame() ? 2 : 1), viewport_.height()) *
           viewport_.devicePixelRatioF();
}

QString ExportActions::runName() const {
    return toQString(document_.scenario().name).left(40);
}

} // namespace throng::studio
