#include "widgets/panels/view/status_bar.h"

#include "widgets/theme/plain_text.h"

#include <QTimer>

#include <utility>

namespace throng::studio {

using namespace std::chrono_literals;

StatusBar::StatusBar(const LiveSimulation& simulation, const Viewport& viewport)
    : simulation_(simulation), viewport_(viewport), figures_(plainLabel(tr("Starting…"))),
      warning_(plainLabel({}, "warning")), hint_(plainLabel()), grid_(plainLabel({}, "muted")) {
    setSizeGripEnabled(false);
    setContentsMargins(8, 0, 10, 0);
    figures_->setObjectName("figures");
    figures_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    warning_->setObjectName("paceWarning");
    warning_->setToolTip(tr("The result is the same, only later. Lower the speed, the update budget or the "
                            "population to run in real time."));
    hint_->setObjectName("hint");
    hint_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addPermanentWidget(figures_);
    addPermanentWidget(warning_);
    addPermanentWidget(hint_, 1);
    addPermanentWidget(grid_);

    sinceCount_.start();
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &StatusBar::refresh);
    timer->start(250ms);
}

void StatusBar::showHint(const QString& hint) {
    if (std::exchange(wholeHint_, hint) != hint) {
        fitHint();
    }
}

void StatusBar::fitHint() {
    constexpr int gap = 16;
    hint_->setText(fontMetrics().elidedText(wholeHint_, Qt::ElideRight, hint_->width() - gap));
}

void StatusBar::measureFrameRate() {
    if (sinceCount_.elapsed() >= 1000) {
        const std::uint64_t pictures = viewport_.picturesDrawn() - picturesCounted_;
        picturesCounted_ += pictures;
        frameRate_ = 1000.0 * static_cast<double>(pictures) / static_cast<double>(sinceCount_.restart());
    }
}

QStringList StatusBar::figuresOf(const Frame& frame) const {
    QStringList figures{
        (frame.agents.size() == 1 ? tr("%1 agent") : tr("%1 agents")).arg(groupedDigits(frame.agents.size())),
        tr("%1 steered").arg(groupedDigits(frame.steered)),
        tr("tick %1 ms").arg(frame.pace.tickSeconds * 1000, 0, 'f', 2)};
    if (!frame.exact) {
        return {figures.front(), tr("stored frame, rounded")};
    }
    if (frame.hash) {
        return figures << tr("paused") << tr("hash %1").arg(*frame.hash, 16, 16, QChar('0'));
    }
    figures << tr("%1 fps").arg(frameRate_, 0, 'f', 0);
    if (simulation_.speed() == fullSpeed) {
        figures << tr("%1× real time").arg(frame.pace.speed, 0, 'f', 1);
    }
    return figures;
}

void StatusBar::refresh() {
    measureFrameRate();
    fitHint();
    grid_->setText(tr("  grid lines %1 m").arg(gridSpacing(viewport_.camera())));
    const FramePtr& frame = simulation_.frame();
    if (!frame) {
        return;
    }
    figures_->setText(figuresOf(*frame).join("  ·  "));
    warning_->setText(frame->pace.behind
                          ? tr("  Cannot keep up: running at %1×").arg(frame->pace.speed, 0, 'g', 2)
                          : QString());
}

} // namespace throng::studio
