#pragma once

#include "model/wording.h"

#include <QLabel>
#include <QString>

#include <string_view>

// Qt reads markup into many strings. Names, paths and messages go through these, and appear as written.
namespace throng::studio {

inline QString toQString(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

// "12,345"
inline QString groupedDigits(std::size_t count) {
    return toQString(countText(count));
}

// For actions, menus and buttons.
inline QString plainMenuText(QString text) {
    return text.replace('&', "&&").replace('\t', ' ').replace('\n', ' ');
}

inline QString plainToolTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

inline QString plainWindowTitle(QString text) {
    return text.replace("[*]", "[*][*]");
}

// `role` selects a look in the style sheet.
inline QLabel* plainLabel(const QString& text = {}, const char* role = "") {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

} // namespace throng::studio
