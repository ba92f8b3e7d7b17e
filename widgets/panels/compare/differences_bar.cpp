#include "widgets/panels/compare/differences_bar.h"

#include "lab/recording/differences.h"
#include "widgets/panels/compare/drift.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"

#include <QHBoxLayout>
#include <QListWidget>

namespace throng::studio {

DifferencesBar::DifferencesBar() : list_(new QListWidget), drift_(plainLabel({}, "muted")) {
    constexpr int rowsShown = 3;
    list_->setObjectName("differences");
    list_->setAccessibleName(tr("What differs"));
    list_->setFrameShape(QFrame::NoFrame);
    list_->setSelectionMode(QAbstractItemView::NoSelection);
    list_->setFocusPolicy(Qt::TabFocus);
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    drift_->setObjectName("drift");
    drift_->setWordWrap(true);
    drift_->setAlignment(Qt::AlignTop);
    drift_->setToolTip(tr("An agent's twin is the one with the same id in the other run"));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 4, 8, 4);
    layout->setSpacing(10);
    for (const auto& [title, content] : {std::pair<QString, QWidget*>(tr("Differs"), list_),
                                         std::pair<QString, QWidget*>(tr("Drift"), drift_)}) {
        content->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        content->setFixedHeight(rowsShown * fontMetrics().height());
        layout->addWidget(plainLabel(title, "heading"), 0, Qt::AlignTop);
        layout->addWidget(content, 1);
    }
}

void DifferencesBar::compare(const Frame& original, const Frame& branch, std::uint64_t fork) {
    if (const std::pair scenarios(original.scenario, branch.scenario); scenarios != listed_) {
        listed_ = scenarios;
        listDifferences();
    }
    if (branch.tick < fork) {
        drift_->setText(tr("Before the fork, both are one run."));
    } else if (original.tick != branch.tick || original.exact != branch.exact) {
        drift_->setText(tr("The original is not shown at this tick."));
    } else {
        drift_->setText(describe(driftBetween(original, branch)));
    }
}

void DifferencesBar::listDifferences() {
    list_->clear();
    const auto add = [this](const QString& text, QRgb colour) {
        auto* item = new QListWidgetItem(text.simplified(), list_);
        item->setToolTip(plainToolTip(text));
        item->setForeground(QColor(colour));
        item->setSizeHint({0, fontMetrics().height()});
    };
    for (const Difference& difference : differencesBetween(*listed_.first, *listed_.second)) {
        add(toQString(difference.text()), colours::attention);
    }
    if (list_->count() == 0) {
        add(tr("Nothing in the settings or the level"), colours::mutedText);
    }
}

} // namespace throng::studio
