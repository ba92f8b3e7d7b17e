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

// Every parameter of one species at a time, and of the scenario as a whole.
class TuningPanel : public QScrollArea {
    Q_OBJECT

public:
    TuningPanel(Document& document, FileActions& files);

private:
    QWidget* newChooser(FileActions& files);
    QLayout* newPresetRow(FileActions& files);
    std::size_t selectedSpecies() const;
    void listSpecies();
    void buildRows(std::optional<Model> model);
    void refresh();

    Document& document_;
    const std::vector<Preset> behaviours_;
    QComboBox* species_;
    QComboBox* behaviour_;
    QLabel* noSpecies_;
    QWidget* chooser_;
    QVBoxLayout* layout_;
    ControlList* rows_ = nullptr;
    std::optional<Model> model_; // that rows_ was built for
    QStringList speciesNames_;
};

} // namespace throng::studio
