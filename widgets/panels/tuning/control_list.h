#pragma once

#include "widgets/panels/tuning/control_row.h"

#include <QWidget>

#include <vector>

namespace throng::studio {

// Rows under their groups' headings. In each group the prominent come first, and the rest fold away.
class ControlList : public QWidget {
    Q_OBJECT

public:
    ControlList(Document& document, const std::vector<Control>& controls);

    void refresh();
    // Unfolds the groups that are unfolded there.
    void foldAs(const ControlList& other);

private:
    class Group;

    std::vector<Group*> groups_;
};

} // namespace throng::studio
