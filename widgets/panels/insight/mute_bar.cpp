#include "widgets/panels/insight/mute_bar.h"

#include "lab/insight/rules.h"
#include "widgets/panels/menu_command.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QFrame>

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

QWidget* newMuteBar(const Document& document, LiveSimulation& simulation, QMenu& menu) {
    auto* bar = new QFrame;
    bar->setObjectName("muteBar");
    bar->setProperty("role", "notice");
    bar->hide();
    QLabel* summary = plainLabel({}, "warning");
    summary->setObjectName("mutedRules");
    summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QAction* clear = addMenuCommand(menu, "unmuteAll", QObject::tr("&Unmute All"), {},
                                    [&simulation] { simulation.setMuting({}); });
    clear->setEnabled(false);

    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(10, 2, 6, 2);
    layout->addWidget(summary, 1);
    layout->addWidget(newCommandButton(*clear));

    QObject::connect(&simulation, &LiveSimulation::mutingChanged, bar,
                     [&document, &simulation, bar, summary, clear] {
                         summary->setText(summaryOf(simulation.muting(), document.scenario()));
                         summary->setToolTip(plainToolTip(summary->text()));
                         bar->setVisible(!simulation.muting().empty());
                         clear->setDisabled(simulation.muting().empty());
                     });
    return bar;
}

} // namespace throng::studio
