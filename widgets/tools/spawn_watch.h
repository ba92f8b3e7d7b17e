#pragma once

#include "widgets/document/live_simulation.h"

#include <map>

namespace throng::studio {

// Tells when a finished edit has changed a spawn whose agents are already out, in a way that only a restart
// can show.
class SpawnWatch : public QObject {
    Q_OBJECT

public:
    SpawnWatch(const Document& document, const LiveSimulation& simulation, QObject* parent);

signals:
    void noticed(const QString& message);
    void withdrawn(const QString& message); // it is no longer true

private:
    void startOver();
    void compare();
    void say(const QString& message);

    const Document& document_;
    const LiveSimulation& simulation_;
    ScenarioPtr settled_;                  // as of the last time that no gesture was under way
    std::map<std::uint32_t, Spawn> fired_; // by id, as they were when they placed their agents
    QString message_;
};

} // namespace throng::studio
