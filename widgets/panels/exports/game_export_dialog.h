#pragma once

#include "exporting/export.h"

#include <QDialog>

class QButtonGroup;
class QCheckBox;
class QLabel;
class QLineEdit;

namespace throng::studio {

// File → Export for Game. It stays open, to say what was written or what went wrong.
class GameExportDialog : public QDialog {
    Q_OBJECT

public:
    GameExportDialog(Scenario scenario, QWidget* parent);

private:
    QLayout* newTargets();
    QLayout* newPlatforms();
    QLayout* newFolderRow();
    const ExportTarget& target() const;
    void followTarget();
    void browse();
    void exportNow();
    void report(const QString& text, bool succeeded);

    const Scenario scenario_;
    const std::vector<ExportPlatform> platforms_ = exportPlatforms();
    QButtonGroup* targets_;
    std::vector<QCheckBox*> platformBoxes_; // one for each of platforms_
    QLineEdit* folder_;
    QLabel* outcome_;
    QPushButton* showFolder_ = nullptr;
    QString written_; // the folder of the last export that succeeded
};

} // namespace throng::studio
