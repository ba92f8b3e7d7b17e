#pragma once

#include "lab/tables.h"
#include "widgets/document/live_simulation.h"
#include "widgets/panels/file_dialogs.h"

class QMenu;

namespace throng::studio {

class RangeDialog;
class Viewport;

// Fills File → Export: a range as tables or a video, the view as a picture, and every plot that is shown.
class ExportActions : public QObject {
    Q_OBJECT

public:
    ExportActions(Document& document, LiveSimulation& simulation, const Viewport& viewport, QMenu& menu,
                  QWidget* window);

signals:
    void warned(const QString& message);

private:
    struct Table {
        QString title;
        QString subject; // for the file's name
        FileKind kind;
        std::optional<std::filesystem::path> TableFiles::*file;
    };

    void exportTable(const Table& table);
    void exportPicture();
    void exportVideo();
    void withRange(const QString& title, std::optional<QSize> view, const QString& failure,
                   const std::function<void(const RangeDialog&)>& work);
    QSize viewSize() const; // of both views, while there are two
    QString runName() const;

    Document& document_;
    LiveSimulation& simulation_;
    const Viewport& viewport_;
    QWidget* window_;
};

} // namespace throng::studio
