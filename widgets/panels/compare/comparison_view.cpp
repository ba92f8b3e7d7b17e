#include "widgets/panels/compare/comparison_view.h"

#include "widgets/panels/compare/differences_bar.h"
#include "widgets/panels/menu_command.h"
#include "widgets/theme/plain_text.h"
#include "widgets/viewport/linked_view.h"
#include "widgets/viewport/viewport.h"

#include <QAction>
#include <QGridLayout>

namespace throng::studio {
namespace {

using namespace std::chrono_literals;

enum Row { Headings, Views, Differences };
enum Column { OriginalsColumn, BranchsColumn };

// Half of a number would mislead, so it shows all of its text or none.
class WholeLabel : public QLabel {
public:
    WholeLabel() {
        setProperty("role", "muted");
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

private:
    void paintEvent(QPaintEvent* event) override {
        if (sizeHint().width() <= width()) {
            QLabel::paintEvent(event);
        }
    }
};

} // namespace

ComparisonView::ComparisonView(LiveSimulation& simulation, Viewport& viewport)
    : simulation_(simulation), viewport_(viewport), layout_(new QGridLayout(this)),
      differences_(new DifferencesBar), descriptions_(250ms, [this] { describeRuns(); }) {
    const auto addChoice = [this](const QString& name, const QString& text,
                                  void (LiveSimulation::*choose)()) {
        auto* action = new QAction(text, this);
        action->setObjectName(name);
        connect(action, &QAction::triggered, &simulation_, choose);
        addAction(action);
        return action;
    };
    QAction* keep = addChoice("keepBranch", tr("&Keep Branch"), &LiveSimulation::keepBranch);
    keep->setToolTip(tr("Go on with the branch alone"));
    QAction* back = addChoice("returnToOriginal", tr("Back to &Original"), &LiveSimulation::returnToOriginal);
    back->setToolTip(tr("Discard the branch and its changes"));

    layout_->setContentsMargins({});
    layout_->setVerticalSpacing(0);
    layout_->setRowStretch(Views, 1);
    layout_->setColumnStretch(BranchsColumn, 1);
    addHeading(OriginalsColumn, tr("Original"), back);
    aboutBranch_ = addHeading(BranchsColumn, tr("Branch"), keep);
    layout_->addWidget(&viewport, Views, BranchsColumn);
    layout_->addWidget(differences_, Differences, OriginalsColumn, 1, 2);
    onlyWhileComparing_.append(differences_);

    connect(&simulation, &LiveSimulation::comparisonChanged, this, &ComparisonView::followComparison);
    connect(&simulation, &LiveSimulation::frameArrived, this, [this] {
        viewport_.compareWith(simulation_.originalFrame());
        if (simulation_.isComparing()) {
            descriptions_.request();
        }
    });
    followComparison();
}

QLabel* ComparisonView::addHeading(int column, const QString& title, QAction* choice) {
    QLabel* about = new WholeLabel;
    about->setObjectName("about" + title);

    auto* heading = new QWidget;
    heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed); // both views keep one width
    auto* row = new QHBoxLayout(heading);
    row->setContentsMargins(8, 3, 6, 3);
    row->addWidget(plainLabel(title, "heading"));
    row->addWidget(about, 1);
    row->addWidget(newCommandButton(*choice));
    layout_->addWidget(heading, Headings, column);
    onlyWhileComparing_.append(heading);
    return about;
}

void ComparisonView::followComparison() {
    const bool comparing = simulation_.isComparing();
    for (QAction* action : actions()) {
        action->setEnabled(comparing);
    }
    for (QWidget* widget : onlyWhileComparing_) {
        widget->setVisible(comparing);
    }
    layout_->setColumnStretch(OriginalsColumn, comparing ? 1 : 0);
    layout_->setHorizontalSpacing(comparing ? 2 : 0);
    if (!comparing) {
        original_.reset();
    } else if (!original_) {
        original_ = std::make_unique<LinkedView>(viewport_);
        original_->setMinimumSize(viewport_.minimumSize());
        layout_->addWidget(original_.get(), Views, OriginalsColumn);
    }
}

void ComparisonView::describeRuns() {
    const std::optional<Original>& original = simulation_.timeline().original;
    const FramePtr& branch = simulation_.frame();
    if (!original || !branch || !simulation_.originalFrame()) {
        return;
    }
    const double seconds = static_cast<double>(original->fork) / branch->scenario->settings.tickRate;
    aboutBranch_->setText(tr("from %1 s").arg(seconds, 0, 'f', 2));
    differences_->compare(*simulation_.originalFrame(), *branch, original->fork);
}

} // namespace throng::studio
