#pragma once

#include "exporting/exports.h"

#include <QRegularExpression>

namespace throng::test {

// Within the folder "out". In `sources`, $1 is the folder of the tests' own C#.
inline Outcome runUnderMono(const Folder& folder, const QString& libraries, const QString& sources) {
    const QString script = QString("cd out; mcs -warnaserror -out:Program.exe %1; "
                                   "LD_LIBRARY_PATH=$(echo %2/linux-*) mono Program.exe")
                               .arg(sources, libraries);
    return folder.run("sh", {"-ec", script, "sh", THRONG_GOLDEN_DIR "/../csharp"});
}

inline Outcome runCsharpExample(const Folder& folder) {
    return runUnderMono(folder, "native", "Throng/*.cs Example/Program.cs");
}

} // namespace throng::test
