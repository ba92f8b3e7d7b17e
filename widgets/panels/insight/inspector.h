#pragma once

#include "widgets/document/live_simulation.h"
#include "widgets/panels/throttle.h"

#include <QScrollArea>

class QLabel;
class QToolButton;
class QVBoxLayout;

namespace throng {
struct Inspection;
}

namespace throng::studio {

class RuleRow;
class Viewport;

// Why the inspected agent does what it does, rule by rule. With no agent, it still lists a species' rules, to
// be muted.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    Inspector(const Document& document, LiveSimulation& simulation, Viewport& viewport);

    void inspect(std::optional<std::uint32_t> id);
    // Whose rules to list while no agent is inspected.
    void showSpecies(std::size_t species);

signals:
    void speciesPicked(std::size_t species); // that of a newly inspected agent

private:
    QLayout* newHeading();
    const Inspection* inspection() const;
    const Species* shownSpecies() const;
    void useFrame();
    void closeIn();
    void showEvent(QShowEvent* event) override;
    void refresh();
    void showFacts(const Species* species);
    void listRules(std::optional<Model> model);

    const Document& document_;
    LiveSimulation& simulation_;
    Viewport& viewport_;
    QLabel* title_;
    QLabel* pace_;
    QLabel* state_;
    QToolButton* follow_;
    QToolButton* release_;
    QVBoxLayout* rules_;
    std::vector<RuleRow*> rows_;
    std::optional<Model> model_; // that rows_ were made for
    std::size_t species_ = 0;
    bool newlyPicked_ = false;
    Throttle updates_;
};

} // namespace throng::studio
