#pragma once

#include "widgets/tools/tool.h"

namespace throng::studio {

std::unique_ptr<Tool> makeTool(ToolKind kind, Workbench& bench);

} // namespace throng::studio
