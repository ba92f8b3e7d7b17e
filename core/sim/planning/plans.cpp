#include "sim/planning/plans.h"

#include "sim/bytes.h"

namespace throng {
namespace {

template <class T, class Plain>
concept Is = std::is_same_v<std::remove_const_t<T>, Plain>;

// Calls visit(fields...), in the order in which they are saved.
template <class T, class Visit>
void visitFields(T& item, Visit& visit) {
    if constexpr (Is<T, Plans>) {
        visit(item.shared, item.courses);
    } else if constexpr (Is<T, Plan>) {
        visit(item.roadmap.squares, item.roadmap.places, item.roadmap.links, item.search, item.allServed,
              item.overdraft, item.surveyWork, item.otherWork);
    } else if constexpr (Is<T, Roadmap::Square>) {
        visit(item.first, item.count);
    } else if constexpr (Is<T, Roadmap::Place>) {
        visit(item.position, item.room, item.corner, item.span, item.firstLink, item.linkCount);
    } else if constexpr (Is<T, Search>) {
        visit(item.number, item.pass, item.stage, item.goal, item.reach, item.sought, item.focus,
              item.stepsOnFocus, item.nearest, item.nearestSquared, item.labels, item.frontier);
    } else if constexpr (Is<T, Search::Label>) {
        visit(item.next, item.settledIn, item.cost, item.reachedIn);
    } else if constexpr (Is<T, Search::Offer>) {
        visit(item.estimate, item.cost, item.place, item.next);
    } else if constexpr (Is<T, Course>) {
        visit(item.leader, item.kind, item.count, item.next, item.restDistance, item.endVelocity,
              item.servedIn, item.askedIn, item.lastGain, item.ticksWithoutGain, item.queue);
        for (std::uint32_t i = 0; i < std::min(item.count, Course::mostPoints); ++i) {
            visit(item.points[i]);
        }
    } else { // one of GLM's vectors
        for (int axis = 0; axis < item.length(); ++axis) {
            visit(item[axis]);
        }
    }
}

// Hands all that it is shown to the sink, in words of 32 bits.
template <class Sink>
struct Writer {
    template <class... Items>
    void operator()(const Items&... items) {
        (write(items), ...);
    }

    template <class T>
    void write(const T& item) {
        if constexpr (Is<T, bool>) {
            sink(item ? 1U : 0U);
        } else if constexpr (std::is_scalar_v<T> && sizeof(T) == 4) {
            sink(bitCast<std::uint32_t>(item));
        } else if constexpr (std::is_scalar_v<T>) {
            const auto bits = bitCast<std::uint64_t>(item);
            (*this)(static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U));
        } else if constexpr (Is<T, Roadmap::Link>) {
            (*this)(item.other, std::uint32_t{item.cost} * 4 + item.out * 2 + item.in);
        } else if constexpr (requires { item.size(); }) {
            write(static_cast<std::uint32_t>(item.size()));
            for (std::uint32_t i = 0; i < item.size(); ++i) {
                write(item[i]);
            }
        } else {
            visitFields(item, *this);
        }
    }

    const Sink& sink;
};

template <class Sink>
void forEachWord(const Plans& plans, const Sink& sink) {
    if (!plans.shared.empty()) {
        Writer<Sink>{sink}(plans);
    }
}

struct Reader {
    template <class... Items>
    void operator()(Items&... items) {
        (read(items), ...);
    }

    template <class T>
    void read(T& item) {
        if constexpr (Is<T, bool>) {
            item = bytes.word() != 0;
        } else if constexpr (std::is_scalar_v<T> && sizeof(T) == 4) {
            item = bitCast<T>(bytes.word());
        } else if constexpr (std::is_scalar_v<T>) {
            item = bitCast<T>(bytes.number(8));
        } else if constexpr (Is<T, Roadmap::Link>) {
            const std::uint32_t other = bytes.word();
            const std::uint32_t bits = bytes.word();
            item = {other, bits / 4, bits / 2 % 2, bits % 2};
        } else if constexpr (requires { item.size(); }) {
            for (std::uint32_t i = 0, count = bytes.word(); i < count; ++i) {
                if constexpr (requires { item.emplace_back(); }) {
                    item.emplace_back();
                } else {
                    item.push({});
                }
                read(item[i]);
            }
        } else {
            visitFields(item, *this);
        }
        if constexpr (std::is_floating_point_v<T>) {
            if (!(std::abs(item) < 1e18F)) {
                refuseAsDamaged();
            }
        } else if constexpr (Is<T, Point> || Is<T, glm::vec2> || Is<T, glm::vec3>) {
            if (std::max(std::abs(item.x), std::abs(item.y)) > farthest) {
                refuseAsDamaged();
            }
        }
    }

    ByteReader bytes;
    float farthest;
};

template <class T, class Test>
bool all(const Blocks<T>& items, const Test& test) {
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        if (!test(items[i])) {
            return false;
        }
    }
    return true;
}

// Keeps even a forged state from indexing out of bounds.
bool staysInBounds(const Plan& plan, const Courses& courses) {
    const Roadmap& map = plan.roadmap;
    const Search& search = plan.search;
    const auto fits = [](std::uint64_t first, std::uint32_t count, std::uint32_t size) {
        return count == Roadmap::unknown || first + count <= size;
    };
    const auto isPlaceOrNone = [&](std::uint32_t place) {
        return place == noPlace || place < map.places.size();
    };
    const auto squareFits = [&](const Roadmap::Square& square) {
        return square.count == Roadmap::Square::divided ? fits(square.first, 4, map.squares.size())
                                                        : fits(square.first, square.count, map.places.size());
    };
    const auto placeFits = [&](const Roadmap::Place& place) {
        constexpr int mostCells = 1 << 28;
        const int bits = place.corner.x | place.corner.y | place.span;
        return fits(place.firstLink, place.linkCount, map.links.size()) && bits >= 0 && bits < mostCells;
    };
    const auto courseFits = [&](const Course& course) {
        return course.count <= Course::mostPoints &&
               (course.next == Course::ends || course.next < search.labels.size());
    };
    return plan.overdraft >= 0 && search.labels.size() <= map.places.size() && isPlaceOrNone(search.sought) &&
           isPlaceOrNone(search.nearest) && search.stage <= Search::Stage::Flooding &&
           all(map.squares, squareFits) && all(map.places, placeFits) &&
           all(map.links, [&](const Roadmap::Link& link) { return link.other < map.places.size(); }) &&
           all(search.frontier,
               [&](const Search::Offer& offer) { return offer.place < search.labels.size(); }) &&
           std::all_of(courses.begin(), courses.end(), courseFits);
}

} // namespace

std::string writePlans(const Plans& plans) {
    std::string bytes;
    forEachWord(plans, [&](std::uint32_t word) { append(bytes, word, 4); });
    return bytes;
}

Plans readPlans(std::string_view bytes, std::size_t speciesCount, float farthest) {
    Plans plans;
    if (bytes.empty()) {
        return plans;
    }
    Reader reader{ByteReader(bytes), farthest};
    reader(plans);
    if (reader.bytes.left() > 0 || plans.shared.size() != speciesCount ||
        !std::equal(plans.shared.begin(), plans.shared.end(), plans.courses.begin(), plans.courses.end(),
                    staysInBounds)) {
        refuseAsDamaged();
    }
    return plans;
}

std::uint64_t withPlans(std::uint64_t hash, const Plans& plans) {
    forEachWord(plans, [&](std::uint32_t word) { hash = scramble(hash ^ word); });
    return hash;
}

} // namespace throng
