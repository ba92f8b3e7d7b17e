#pragma once

#include <QPoint>
#include <QRect>

#include <random>

namespace throng::studio::test {

// It uses no standard distribution, since those differ between libraries.
class Dice {
public:
    // Each step has numbers of its own, so that a dialog which comes a moment later changes no later step.
    void startStep(std::uint32_t seed, std::uint32_t step) {
        std::seed_seq sequence{seed, step};
        engine_.seed(sequence);
    }

    int below(qsizetype bound) { return static_cast<int>(engine_() % static_cast<std::uint64_t>(bound)); }
    int between(int least, int most) { return least + below(most - least + 1); }
    bool percent(int chance) { return below(100) < chance; }

    QPoint pointIn(const QRect& area) {
        const int x = between(area.left(), area.right());
        return {x, between(area.top(), area.bottom())};
    }

    template <typename List>
    auto oneOf(const List& list) {
        return *std::next(std::begin(list), below(std::ssize(list)));
    }

    template <typename Value>
    Value oneOf(std::initializer_list<Value> list) {
        return oneOf<std::initializer_list<Value>>(list);
    }

    // Mostly numbers that keep a scene small, and some of what a field must refuse.
    QString typing() {
        return percent(75) ? oneOf({"0", "1", "2", "3", "5", "12", "30", "0.5", "0,25", "1.5", "0.01", "90"})
                           : oneOf({"", "-1", "-40", "400", "1e99", "99999999999", "nan", "a b", "<b>&%1"});
    }

private:
    std::mt19937 engine_;
};

} // namespace throng::studio::test
