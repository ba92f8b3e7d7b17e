#pragma once

#include "widgets/viewport/graphics.h"

#include <memory>

class QApplication;

// What the studio cannot run without. Where it is missing, these say so and end the program with status 2.
namespace throng::studio {

[[noreturn]] void fail(const QString& message);

std::unique_ptr<QApplication> requireDisplay(int& argc, char** argv);
Graphics requireGraphics();

} // namespace throng::studio
