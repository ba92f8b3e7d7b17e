#pragma once

#include "widgets/document/frame.h"

#include <QFrame>

class QLabel;
class QListWidget;

namespace throng::studio {

// What sets a branch apart from its original at the playhead: its settings and level, and its agents' drift.
class DifferencesBar : public QFrame {
    Q_OBJECT

public:
    DifferencesBar();

    void compare(const Frame& original, const Frame& branch, std::uint64_t fork);

private:
    void listDifferences();

    QListWidget* list_;
    QLabel* drift_;
    std::pair<std::shared_ptr<const Scenario>, std::shared_ptr<const Scenario>> listed_;
};

} // namespace throng::studio
