#include "widgets/panels/plots/plot_files.h"

#include "lab/output_file.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/panels/plots/plot.h"
#include "widgets/theme/plain_text.h"

namespace throng::studio {
namespace {

struct Choice {
    PlotFormat format;
    FileKind kind;
    QString actionText;
};

std::array<Choice, 3> choices() {
    return {{{PlotFormat::Png, {Plot::tr("PNG pictures"), "png"}, Plot::tr("Save as &PNG…")},
             {PlotFormat::Svg, {Plot::tr("SVG drawings"), "svg"}, Plot::tr("Save as &SVG…")},
             {PlotFormat::Csv, {Plot::tr("CSV tables"), "csv"}, Plot::tr("Save as &CSV…")}}};
}

void askAndSave(const QPointer<Plot>& plot, const Choice& choice) {
    QWidget* window = plot->window();
    const QString path = askFileToExport(window, Plot::tr("Save Plot"), plot->title(), choice.kind);
    if (path.isEmpty() || plot == nullptr) {
        return;
    }
    PlotFormat format = choice.format;
    for (const Choice& other : choices()) {
        if (path.endsWith("." + other.kind.suffix, Qt::CaseInsensitive)) {
            format = other.format;
        }
    }
    attempt(window, Plot::tr("The plot could not be saved."), [&] { savePlot(*plot, format, path); });
}

} // namespace

void savePlot(Plot& plot, PlotFormat format, const QString& path) {
    OutputFile file(path.toStdU16String());
    file.write(format == PlotFormat::Csv
                   ? plot.csv()
                   : (format == PlotFormat::Png ? plotPng : plotSvg)(plot).toStdString());
    file.commit();
}

void addSavingActions(QMenu& menu, Plot& plot) {
    for (const Choice& choice : choices()) {
        QAction* action = menu.addAction(choice.actionText);
        action->setObjectName(choice.kind.suffix);
        // Queued, so that the menu may go while the dialog is open.
        QObject::connect(
            action, &QAction::triggered, &plot, [&plot, choice] { askAndSave(&plot, choice); },
            Qt::QueuedConnection);
    }
}

void listShownPlots(QMenu& menu, const QWidget& window) {
    qDeleteAll(menu.findChildren<QMenu*>(QString(), Qt::FindDirectChildrenOnly));
    for (Plot* plot : window.findChildren<Plot*>()) {
        if (plot->isVisible()) {
            addSavingActions(*menu.addMenu(plainMenuText(plot->title())), *plot);
        }
    }
    menu.setDisabled(menu.isEmpty());
}

} // namespace throng::studio
