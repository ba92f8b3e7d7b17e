#pragma once

#include "widgets/tools/editor.h"

#include <QToolBar>

class QComboBox;

namespace throng::studio {

// The editor's tools, the options of the current one, and snapping.
class ToolBar : public QToolBar {
    Q_OBJECT

public:
    explicit ToolBar(Editor& editor);

    // The same commands, for the menu bar.
    QMenu* menu() const { return menu_; }
    void showSpecies(std::size_t species);

signals:
    void speciesChosen(std::size_t species);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Number {
        const char* name;
        QString label;
        double ToolOptions::*value;
        double least;
        double most;
        QString unit;
    };

    void addTools();
    void addCentreCommand();
    void addOptions();
    void addSnapping();
    // With no tools named, it is always there.
    void addOption(const QString& label, QWidget* input, const QList<ToolKind>& tools);
    void addNumber(const Number& number, const QList<ToolKind>& tools);
    void listSpecies();
    template <class Value>
    void setOption(Value ToolOptions::*option, Value value);

    Editor& editor_;
    QMenu* menu_;
    QComboBox* species_;
    QStringList speciesNames_;
};

} // namespace throng::studio
