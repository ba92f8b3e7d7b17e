#pragma once

#include "widgets/document/document.h"

#include <QScrollArea>

#include <optional>
#include <vector>

class QComboBox;
class QLabel;
class QVBoxLayout;

namespace throng::studio {

class ControlList;
class FileActions;

// Every parameter of one species at a time, of the player, and of the scenario as a whole.
class TuningPanel : public QScrollArea {
    Q_OBJECT

public:
    TuningPanel(Document& document, FileActions& files);

    void showSpecies(std::optional<std::size_t> species); // with none, it stays with the one it shows
    // The degrees that the shown species can climb; 90 if it swims or there is none.
    float steepestSlope() const { return steepestSlope_; }

signals:
    void speciesShown(std::size_t species); // after each change of it or of the list
    void steepestSlopeChanged();

private:
    // What decides which rows there are.
    struct Subject {
        QStringList speciesNames;
        std::size_t species = 0;
        std::optional<Model> model;
        bool hasPlayer = false;

        bool operator==(const Subject&) const = default;
    };

    QWidget* newChooser(FileActions& files);
    QLayout* newPresetRow(FileActions& files);
    std::size_t selectedSpecies() const;
    void listSpecies();
    void buildRows();
    void listBehaviours();
    void showSteepestSlope();
    void refresh();

    Document& document_;
    const std::vector<Preset> builtIn_;
    std::vector<Preset> behaviours_; // those of the shown species' model
    QComboBox* species_;
    QComboBox* behaviour_;
    QLabel* noSpecies_;
    QLabel* steepKey_;
    QWidget* chooser_;
    QVBoxLayout* layout_;
    ControlList* rows_ = nullptr;
    Subject subject_; // that rows_ was built for
    QStringList speciesNames_;
    float steepestSlope_ = 90;
};

} // namespace throng::studio
