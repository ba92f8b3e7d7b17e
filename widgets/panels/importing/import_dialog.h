#pragma once

#include "geometry/import/level.h"

#include <QDialog>
#include <QTimer>

class QFormLayout;
class QLabel;
class QPlainTextEdit;

namespace throng::studio {

class ImportPicture;
class ImportWalls;
class NumberBox;

// Shows what a level will become, and follows each change to the options. It changes nothing itself.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    // `open` is the scenario that a heightmap may be put under.
    ImportDialog(Level level, Scenario open, QWidget* parent);

    const Import& outcome() const { return outcome_; }
    bool isUnderOpenLevel() const { return under_; }

private:
    void accept() override;
    QWidget* newOptions();
    void addHeightmapOptions(QFormLayout& form);
    void addTiledOptions(QFormLayout& form, const TiledMap& map);
    NumberBox* addNumber(QFormLayout& form, const QString& name, const QString& label, const QString& unit,
                         const std::function<void(double)>& choose);
    // `typedIn` is left as the user has it.
    void refreshSoon(const NumberBox* typedIn = nullptr);
    bool refresh(); // false if the options do not fit the level
    Import layOut();
    QString summary() const;

    std::shared_ptr<const Level> level_; // shared with work that may outlive the dialog
    Scenario open_;
    ImportOptions options_;
    bool under_ = false;
    Import outcome_;
    double cellsAcross_ = 0; // unknown until an import succeeds
    QTimer pause_;
    const NumberBox* typedIn_ = nullptr;

    ImportPicture* picture_;
    QLabel* summary_;
    QPlainTextEdit* notes_;
    QPushButton* importButton_ = nullptr;
    NumberBox* scale_ = nullptr;
    NumberBox* width_ = nullptr;
    NumberBox* height_ = nullptr;
    NumberBox* agents_ = nullptr;
    ImportWalls* walls_ = nullptr;
};

} // namespace throng::studio
