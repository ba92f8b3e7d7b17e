#include "widgets/theme/theme.h"

#include "widgets/theme/colours.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QProxyStyle>
#include <QWidget>

namespace throng::studio {
namespace {

class StudioStyle : public QProxyStyle {
public:
    StudioStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ComboBox_Popup ||
            hint == SH_EtchDisabledText) {
            return 0;
        }
        if (hint == SH_FocusFrame_AboveWidget) {
            return 1;
        }
        return QProxyStyle::styleHint(hint, option, widget, result);
    }

    QPixmap generatedIconPixmap(QIcon::Mode mode, const QPixmap& pixmap,
                                const QStyleOption* /*option*/) const override {
        QPixmap result = pixmap;
        if (mode == QIcon::Disabled) {
            QPainter painter(&result);
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(result.rect(), QColor(colours::disabledText));
        }
        return result;
    }
};

QPalette darkPalette() {
    QPalette palette(QColor::fromRgb(colours::raised), QColor::fromRgb(colours::panel));
    palette.setColor(QPalette::Base, colours::canvas);
    palette.setColor(QPalette::AlternateBase, colours::panel);
    palette.setColor(QPalette::Highlight, colours::accent);
    palette.setColor(QPalette::HighlightedText, colours::canvas);
    palette.setColor(QPalette::PlaceholderText, colours::mutedText);
    palette.setColor(QPalette::Link, colours::accent);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colours::text);
        palette.setColor(QPalette::Disabled, role, colours::disabledText);
    }
    return palette;
}

QString styleSheet() {
    QFile file(":/theme/studio.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::pair<const char*, QRgb> names[] = {
        {"@canvas", colours::canvas},
        {"@panel", colours::panel},
        {"@raised", colours::raised},
        {"@line", colours::line},
        {"@text", colours::text},
        {"@muted", colours::mutedText},
        {"@disabled", colours::disabledText},
        {"@accent", colours::accent},
        {"@attention", colours::attention},
    };
    for (const auto& [name, colour] : names) {
        sheet.replace(name, QColor(colour).name());
    }
    return sheet;
}

} // namespace

void applyTheme(QApplication& application) {
    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family()});
    font.setPixelSize(12);
    QApplication::setFont(font);
    QApplication::setStyle(new StudioStyle);
    QApplication::setPalette(darkPalette());
    QApplication::setWindowIcon(icon("throng"));
    application.setStyleSheet(styleSheet());
}

QIcon icon(const QString& name) {
    return QIcon(":/theme/icons/" + name + ".svg");
}

QIcon swatch(QRgb colour) {
    QPixmap pixmap(32, 32);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(colour));
    painter.drawEllipse(6, 6, 20, 20);
    return pixmap;
}

void setStyleFlag(QWidget& widget, const char* name, bool on) {
    if (widget.property(name).toBool() != on) {
        widget.setProperty(name, on);
        widget.style()->unpolish(&widget);
        widget.style()->polish(&widget);
    }
}

} // namespace throng::studio
