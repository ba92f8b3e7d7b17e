#pragma once

#include "widgets/document/live_simulation.h"

namespace throng::studio {

// Tells when a finished edit has moved a spawn whose agents are already out, which only a restart can show.
class SpawnWatch : public QObject {
    Q_OBJECT

public:
    SpawnWatch(const Document& document, const LiveSimulation& simulation, QObject* parent);

signals:
    void noticed(const QString& message);

private:
    void compare();

    const Document& document_;
    const LiveSimulation& simulation_;
    ScenarioPtr settled_; // as of the last time that no gesture was under way
};

} // namespace throng::studio
