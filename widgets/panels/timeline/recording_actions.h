#pragma once

#include "widgets/document/live_simulation.h"

class QAction;
class QMenu;
class QWidget;

namespace throng::studio {

// Recording to a file, and saving the timeline to one afterwards.
class RecordingActions : public QObject {
    Q_OBJECT

public:
    // The first menu gets Record, and the second the saving, after its Save As.
    RecordingActions(Document& document, LiveSimulation& simulation, QMenu& simulationMenu, QMenu& fileMenu,
                     QWidget* window);

    QAction* record() const { return record_; }

signals:
    void noticed(const QString& message);

private:
    void addPreviousRun(QMenu& fileMenu, QAction* before);
    void toggleRecording();
    void save();
    void write(const Recording& recording, std::vector<Bookmark> bookmarks, TickRange part,
               const QString& path);
    QString askFile(const QString& title); // empty if the user cancels, or the file is in use
    void refresh();

    Document& document_;
    LiveSimulation& simulation_;
    QWidget* window_;
    QAction* record_;
    QAction* save_;
    QString origin_; // the opened file that the run on show is, or has branched from
};

} // namespace throng::studio
