#include "widgets/panels/tuning/control_list.h"

#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QFrame>
#include <QToolButton>

#include <algorithm>

namespace throng::studio {

class ControlList::Group : public QFrame {
public:
    // A group with no title continues whatever stands above it.
    Group(Document& document, const QString& title, const std::vector<Control>& controls) : title_(title) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(14, title.isEmpty() ? 0 : 1, 12, 1);
        layout->setSpacing(2);
        if (!title.isEmpty()) {
            setProperty("role", "section");
            layout->addLayout(newHeading(title));
        }
        for (const bool prominent : {true, false}) {
            for (const Control& control : controls) {
                if (control.group == title && control.prominent == prominent) {
                    auto* row = new ControlRow(document, control);
                    layout->addWidget(row);
                    (prominent ? prominent_ : folding_).push_back(row);
                }
            }
        }
        showFoldingRows(false);
    }

    void refresh() {
        std::ranges::for_each(prominent_, &ControlRow::refresh);
        std::ranges::for_each(folding_, &ControlRow::refresh);
        if (fold_ != nullptr) {
            setStyleFlag(*fold_, "changed", std::ranges::any_of(folding_, &ControlRow::isChanged));
        }
    }

    void foldAs(const Group& other) {
        if (fold_ != nullptr && other.title_ == title_) {
            fold_->setChecked(other.fold_->isChecked());
        }
    }

private:
    QLayout* newHeading(const QString& title) {
        fold_ = new QToolButton;
        fold_->setProperty("role", "fold");
        fold_->setAccessibleName(ControlList::tr("More of %1").arg(title));
        fold_->setCheckable(true);
        fold_->setFocusPolicy(Qt::TabFocus);
        fold_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        fold_->setLayoutDirection(Qt::RightToLeft);
        fold_->setIconSize({12, 12});
        connect(fold_, &QToolButton::toggled, this, &Group::showFoldingRows);

        auto* heading = new QHBoxLayout;
        heading->addWidget(plainLabel(title, "heading"), 1);
        heading->addWidget(fold_);
        return heading;
    }

    void showFoldingRows(bool shown) {
        if (fold_ == nullptr) {
            return;
        }
        for (ControlRow* row : folding_) {
            row->setVisible(shown);
        }
        fold_->setHidden(folding_.empty());
        fold_->setIcon(icon(shown ? "chevron-up" : "chevron-down"));
        // The mark keeps the number first, although the button is laid out from the right.
        const QChar leftToRight(0x200e);
        fold_->setText(leftToRight +
                       (shown ? ControlList::tr("Fewer") : ControlList::tr("%1 more").arg(folding_.size())));
    }

    QString title_;
    QToolButton* fold_ = nullptr;
    std::vector<ControlRow*> prominent_;
    std::vector<ControlRow*> folding_;
};

ControlList::ControlList(Document& document, const std::vector<Control>& controls) {
    QStringList titles;
    for (const Control& control : controls) {
        titles.append(control.group);
    }
    titles.removeDuplicates();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (const QString& title : titles) {
        layout->addWidget(groups_.emplace_back(new Group(document, title, controls)));
    }
}

void ControlList::refresh() {
    std::ranges::for_each(groups_, &Group::refresh);
}

void ControlList::foldAs(const ControlList& other) {
    for (Group* group : groups_) {
        for (const Group* model : other.groups_) {
            group->foldAs(*model);
        }
    }
}

} // namespace throng::studio
