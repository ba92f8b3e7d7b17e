#include "widgets/panels/insight/mute_bar.h"

#include "lab/insight/rules.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QFrame>
#include <QPushButton>

namespace throng::studio {
namespace {

QString summaryOf(const Muting& muting, const Scenario& scenario) {
    QStringList parts;
    for (const Species& species : scenario.species) {
        for (const auto& [voice, phrase] : {std::pair(Voice::Solo, QObject::tr("%1 follows only: %2")),
                                            std::pair(Voice::Muted, QObject::tr("Muted for %1: %2"))}) {
            QStringList labels;
            for (const Parameter* rule : rulesOf(species.behaviour.model)) {
                if (muting.voiceOf(species, rule->key) == voice) {
                    labels.append(toQString(rule->label));
                }
            }
            if (!labels.isEmpty()) {
                parts.append(phrase.arg(toQString(species.name).simplified(), labels.join(", ")));
            }
        }
    }
    return parts.join("  ·  ");
}

} // namespace

QWidget* newMuteBar(const Document& document, LiveSimulation& simulation) {
    auto* bar = new QFrame;
    bar->setObjectName("muteBar");
    bar->setProperty("role", "notice");
    bar->hide();
    QLabel* summary = plainLabel({}, "warning");
    summary->setObjectName("mutedRules");
    summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* clear = new QPushButton(QObject::tr("Unmute All"));
    clear->setObjectName("unmuteAll");
    clear->setFocusPolicy(Qt::TabFocus);

    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(10, 2, 6, 2);
    layout->addWidget(summary, 1);
    layout->addWidget(clear);

    QObject::connect(clear, &QPushButton::clicked, bar, [&simulation] { simulation.setMuting({}); });
    QObject::connect(&simulation, &LiveSimulation::mutingChanged, bar,
                     [&document, &simulation, bar, summary] {
                         summary->setText(summaryOf(simulation.muting(), document.scenario()));
                         summary->setToolTip(plainToolTip(summary->text()));
                         bar->setVisible(!simulation.muting().empty());
                     });
    return bar;
}

} // namespace throng::studio
