#include "exporting/csharp_programs.h"
#include "support/suite.h"

using namespace throng;
using namespace throng::test;

class SlowExportCsharpTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        THRONG_SKIP_IF_SANITIZED();
        THRONG_SKIP_WITHOUT("mcs", "mono");
    }

    void monoReachesTheStudiosHashAfterAThousandTicks_data() { addRowForEachShippedScenario(); }

    void monoReachesTheStudiosHashAfterAThousandTicks() {
        QFETCH(const QString, key);
        const Folder folder;
        THRONG_VERIFY_STATUS(folder.throng({"export", key, "--target", "csharp", "-o", "out"}), 0);
        const Outcome outcome = runCsharpExample(folder);
        THRONG_VERIFY_STATUS(outcome, 0);
        THRONG_VERIFY_CONTAINS(outcome.out, "hash " + hashAfter(builtInScenario(key.toStdString()), 1000) +
                                                " after 1000 ticks");
    }
};

THRONG_TEST_SUITE(SlowExportCsharpTest)
#include "slow_export_csharp_test.moc"
