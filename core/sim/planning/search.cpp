#include "sim/planning/search.h"

namespace throng {
namespace {

using Offer = Search::Offer;

// Of two equal estimates, the one that has come farther goes first.
bool precedes(const Offer& a, const Offer& b) {
    return a.estimate != b.estimate ? a.estimate < b.estimate
           : a.cost != b.cost       ? a.cost > b.cost
                                    : a.place < b.place;
}

void sink(Blocks<Offer>& heap, std::uint32_t index, Offer offer) {
    for (std::uint32_t child = 2 * index + 1; child < heap.size(); child = 2 * index + 1) {
        child += child + 1 < heap.size() && precedes(heap[child + 1], heap[child]) ? 1 : 0;
        if (!precedes(heap[child], offer)) {
            break;
        }
        heap[index] = heap[child];
        index = child;
    }
    heap[index] = offer;
}

void insert(Blocks<Offer>& heap, Offer offer) {
    std::uint32_t index = heap.size();
    heap.push(offer);
    for (; index > 0 && precedes(offer, heap[(index - 1) / 2]); index = (index - 1) / 2) {
        heap[index] = heap[(index - 1) / 2];
    }
    heap[index] = offer;
}

Offer takeFirst(Blocks<Offer>& heap) {
    const Offer first = heap[0];
    const Offer last = heap.pop();
    if (!heap.empty()) {
        sink(heap, 0, last);
    }
    return first;
}

Search::Label& labelOf(Search& search, std::uint32_t place) {
    while (search.labels.size() <= place) {
        search.labels.push({});
    }
    return search.labels[place];
}

std::uint32_t costBetween(const Survey& survey, std::uint32_t place, Point point) {
    const double length = survey.probe.distance(survey.roadmap.places[place].position, point);
    return static_cast<std::uint32_t>(std::min(length * costPerMetre, 1e9));
}

void offer(Search& search, const Survey& survey, std::uint32_t place, std::uint32_t cost,
           std::uint32_t next) {
    Search::Label& label = labelOf(search, place);
    if (label.settledIn != search.number && (label.reachedIn != search.pass || cost < label.cost)) {
        label.reachedIn = search.pass;
        label.cost = cost;
        insert(search.frontier, {cost + costBetween(survey, place, search.focus), cost, place, next});
        survey.probe.work += 4;
    }
}

void beginPass(Search& search, Search::Stage stage) {
    search.stage = stage;
    ++search.pass;
    search.sought = noPlace;
    search.nearest = noPlace;
    search.frontier.clear();
}

void offerPlacesAtGoal(Search& search, const Survey& survey) {
    const Point goal(search.goal);
    survey.roadmap.findPlacesAround(survey.lattice, survey.probe, goal);
    for (const std::uint32_t place : survey.probe.memory.places) {
        if (survey.probe.approach(survey.roadmap.places[place].position, goal, search.reach) !=
            Passage::Blocked) {
            offer(search, survey, place, costBetween(survey, place, goal), Search::atGoal);
        }
    }
}

// Any focus gives shortest ways, and the right one gives them soonest. Turning to it sorts the frontier anew,
// so with many leaders it waits until the steps since the last turn have paid for that.
void turnToSought(Search& search, const Survey& survey) {
    constexpr std::uint32_t offersPerStep = 4;
    const Point wanted = survey.roadmap.places[search.sought].position;
    Blocks<Offer>& heap = search.frontier;
    if (wanted == search.focus || ++search.stepsOnFocus < heap.size() / offersPerStep) {
        return;
    }
    search.focus = wanted;
    search.stepsOnFocus = 0;
    for (std::uint32_t index = heap.size(); index-- > 0;) {
        Offer entry = heap[index];
        entry.estimate = entry.cost + costBetween(survey, entry.place, wanted);
        sink(heap, index, entry);
    }
    survey.probe.work += 3 * std::int64_t{heap.size()};
}

void noteIfNearest(Search& search, const Survey& survey, std::uint32_t place) {
    const Point position = survey.roadmap.places[place].position;
    const double level = survey.probe.distance(position, Point(search.goal));
    const double rise = search.goal.z - survey.probe.around.ground.heightAt(position);
    const double squared = level * level + rise * rise;
    if (search.nearest == noPlace || squared < search.nearestSquared) {
        search.nearest = place;
        search.nearestSquared = squared;
    }
}

} // namespace

void Search::restart(glm::vec3 newGoal, float within) {
    ++number;
    goal = newGoal;
    reach = within;
    beginPass(*this, Stage::Fresh);
}

void Search::seek(const Survey& survey, std::uint32_t place) {
    if (stage == Stage::Fresh) {
        stage = Stage::Tracing;
        focus = survey.roadmap.places[place].position;
        offerPlacesAtGoal(*this, survey);
    }
    if (stage == Stage::Tracing && frontier.empty()) {
        beginPass(*this, Stage::Flooding);
    }
    if (stage == Stage::Flooding) {
        offer(*this, survey, place, 0, noPlace);
    } else {
        sought = place;
    }
}

bool Search::isBusy() const {
    return !frontier.empty() && (stage == Stage::Flooding || (sought != noPlace && !hasSettled(sought)));
}

void Search::step(const Survey& survey) {
    const bool flooding = stage == Stage::Flooding;
    if (!flooding) {
        turnToSought(*this, survey);
    }
    const Offer best = takeFirst(frontier);
    survey.probe.work += 10;
    if (flooding) {
        noteIfNearest(*this, survey, best.place);
    } else if (hasSettled(best.place)) {
        return;
    } else {
        labels[best.place].settledIn = number;
        labels[best.place].next = best.next;
    }
    const Roadmap::Place& place = survey.roadmap.linked(survey.lattice, survey.probe, best.place);
    survey.probe.work += place.linkCount;
    for (std::uint32_t i = 0; i < place.linkCount; ++i) {
        const Roadmap::Link link = survey.roadmap.links[place.firstLink + i];
        if (flooding ? link.out : link.in) {
            offer(*this, survey, link.other, flooding ? 0 : best.cost + link.cost, best.place);
        }
    }
}

void Search::endFlood(const Survey& survey) {
    const std::uint32_t end = nearest;
    beginPass(*this, Stage::Tracing);
    if (end != noPlace) {
        offer(*this, survey, end, 0, nearestToGoal);
    }
}

} // namespace throng
