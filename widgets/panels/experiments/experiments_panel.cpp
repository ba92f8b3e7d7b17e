#include "widgets/panels/experiments/experiments_panel.h"

#include "widgets/panels/experiments/auto_tune_page.h"
#include "widgets/panels/experiments/budget_page.h"
#include "widgets/panels/experiments/form_parts.h"
#include "widgets/panels/experiments/sweep_page.h"
#include "widgets/panels/menu_command.h"
#include "widgets/panels/scrolling.h"
#include "widgets/panels/small_screen.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QStackedWidget>
#include <QToolButton>

namespace throng::studio {
namespace {

QWidget* newScroller(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    makeSeamless(*area);
    return area;
}

} // namespace

ExperimentsPanel::ExperimentsPanel(Stage& stage, QMenu& files)
    : sweep_(new SweepPage(stage)), budget_(new BudgetPage(stage)), autoTune_(new AutoTunePage(stage)),
      tabs_(new QButtonGroup(this)), pages_(new QStackedWidget) {
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(6, 0, 8, 0);
    heading->setSpacing(3);
    const std::pair<ExperimentPage*, QString> pages[] = {
        {sweep_, tr("Sweep")}, {budget_, tr("Price of the Budget")}, {autoTune_, tr("Auto-Tune")}};
    for (const auto& [page, title] : pages) {
        auto* tab = new QToolButton;
        tab->setObjectName(page->objectName() + "Tab");
        tab->setText(title);
        tab->setProperty("role", "tab");
        tab->setCheckable(true);
        tab->setFocusPolicy(Qt::TabFocus);
        tabs_->addButton(tab, pages_->addWidget(page));
        heading->addWidget(tab);
        connect(page, &ExperimentPage::changed, this, &ExperimentsPanel::changed);
    }
    QToolButton* close =
        newIconButton("closeExperiments", "close", tr("Put the panel away. What runs goes on."));
    heading->addStretch();
    heading->addWidget(newDropDown("studies", tr("Studies"), files));
    heading->addWidget(close);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 6, 0, 0);
    layout->setSpacing(4);
    layout->addLayout(heading);
    layout->addWidget(isOnSmallScreen(*this) ? newScroller(pages_) : pages_, 1);
    bringUp(*sweep_);

    connect(tabs_, &QButtonGroup::idClicked, pages_, &QStackedWidget::setCurrentIndex);
    connect(pages_, &QStackedWidget::currentChanged, this, &ExperimentsPanel::changed);
    connect(close, &QToolButton::clicked, this, &ExperimentsPanel::closeWanted);
}

ExperimentPage& ExperimentsPanel::front() const {
    return static_cast<ExperimentPage&>(*pages_->currentWidget());
}

void ExperimentsPanel::bringUp(ExperimentPage& page) {
    tabs_->button(pages_->indexOf(&page))->setChecked(true);
    pages_->setCurrentWidget(&page);
}

} // namespace throng::studio
