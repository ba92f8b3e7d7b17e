#pragma once

#include <QIcon>

class QApplication;

namespace throng::studio {

void applyTheme(QApplication& application);

// `name` is that of a file in theme/icons, less ".svg".
QIcon icon(const QString& name);
QIcon swatch(QRgb colour);

// Sets a property that the style sheet selects on, and restyles the widget.
void setStyleFlag(QWidget& widget, const char* name, bool on);

} // namespace throng::studio
