#pragma once

#include "lab/insight/muting.h"
#include "model/parameter.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace throng::studio {

// One rule in the inspector: its share as a figure and a bar, and the buttons that mute it and make it solo.
class RuleRow : public QWidget {
    Q_OBJECT

public:
    RuleRow(const Parameter& rule, QString unitOfShare, QRgb colour);

    const Parameter& rule() const { return rule_; }
    // `whole` is the sum of all the rules' shares. Without a share, only the rule's name is shown.
    void showShare(std::optional<float> share, float whole);
    void showVoice(Voice voice, bool silenced);
    float barLength() const { return barLength_; } // from 0 to 1

signals:
    void voiceChosen(throng::Voice voice);

private:
    QToolButton* newSwitch(Voice voice, const QString& name, const QString& letter, const QString& meaning);
    void paintEvent(QPaintEvent* event) override;

    const Parameter& rule_;
    QString unit_;
    QRgb colour_;
    float barLength_ = 0;
    QLabel* name_;
    QLabel* figure_;
    QToolButton* mute_;
    QToolButton* solo_;
};

} // namespace throng::studio
