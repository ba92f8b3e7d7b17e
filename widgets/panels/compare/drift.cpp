#include "widgets/panels/compare/drift.h"

#include "widgets/theme/plain_text.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace throng::studio {
namespace {

struct Member {
    std::uint32_t id;
    glm::vec3 position;
};

// Ids are never reused, so a table by id could be far larger than the crowd.
std::vector<Member> byId(const Frame& frame) {
    std::vector<Member> members;
    members.reserve(frame.agents.size());
    for (const Agent& agent : frame.agents) {
        members.push_back({agent.id, agent.position});
    }
    std::ranges::sort(members, {}, &Member::id);
    return members;
}

QString metres(double distance) {
    return distance < 0.005 ? QObject::tr("under 0.01 m")
                            : QObject::tr("%1 m").arg(distance, 0, 'f', distance < 10 ? 2 : 1);
}

} // namespace

Drift driftBetween(const Frame& original, const Frame& branch) {
    const std::vector<Member> originals = byId(original);
    auto twin = originals.begin();
    const Bounds& bounds = branch.scenario->arena.bounds;
    Drift drift;
    double sum = 0;
    for (const Member& member : byId(branch)) {
        twin =
            std::find_if(twin, originals.end(), [&](const Member& other) { return other.id >= member.id; });
        if (twin != originals.end() && twin->id == member.id) {
            const double distance = glm::length(bounds.shortest(member.position - twin->position));
            ++twin;
            ++drift.twins;
            sum += distance;
            drift.greatestDistance = std::max(drift.greatestDistance, distance);
        }
    }
    drift.meanDistance = drift.twins > 0 ? sum / static_cast<double>(drift.twins) : 0;
    drift.onlyInOriginal = original.agents.size() - drift.twins;
    drift.onlyInBranch = branch.agents.size() - drift.twins;
    if (original.player && branch.player) {
        drift.playerDistance =
            glm::length(bounds.shortest(original.player->position - branch.player->position));
    }
    return drift;
}

QString describe(const Drift& drift) {
    QStringList sentences;
    if (drift.greatestDistance > 0) {
        sentences << QObject::tr("Agents are %1 from their twins on average, and %2 at most.")
                         .arg(metres(drift.meanDistance), metres(drift.greatestDistance));
    } else if (drift.twins > 0) {
        sentences << QObject::tr("Every agent is where its twin is.");
    }
    if (drift.onlyInOriginal > 0) {
        sentences << QObject::tr("Only in the original: %1.").arg(groupedDigits(drift.onlyInOriginal));
    }
    if (drift.onlyInBranch > 0) {
        sentences << QObject::tr("Only in the branch: %1.").arg(groupedDigits(drift.onlyInBranch));
    }
    if (drift.playerDistance > 0) {
        sentences << QObject::tr("The players are %1 apart.").arg(metres(drift.playerDistance));
    }
    return sentences.isEmpty() ? QObject::tr("There are no agents.") : sentences.join(' ');
}

} // namespace throng::studio
