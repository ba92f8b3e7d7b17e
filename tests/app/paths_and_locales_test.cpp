#include "lab/recording/recording.h"
#include "lab/scenario_files.h"
#include "model/scenario_json.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"

#include <QScopeGuard>

#include <clocale>
#include <locale>

using namespace throng;
using namespace throng::test;

namespace {

// What every command prints and writes, but for timings, where each file and folder has this name, as printf
// spells it.
Outcome useEveryCommand(const Folder& folder, const QString& name, const QStringList& environment = {});

} // namespace

class PathsAndLocalesTest : public QObject {
    Q_OBJECT

    // It has a decimal comma, and is not UTF-8.
    bool makeGerman() const {
        return locales_.run("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", "./de_DE"}).status == 0;
    }

    Folder locales_;
    bool hasGerman_ = false;
    QString plain_;

private slots:
    void initTestCase() {
        hasGerman_ = makeGerman();
        const Outcome outcome = useEveryCommand(Folder(), "NAME", {"LC_ALL=C.UTF-8"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        plain_ = outcome.out;
        THRONG_VERIFY_CONTAINS(plain_, "NAME/NAME.json: 12.75 × 9 m");
    }

    void anyNameGivesTheSameResults_data() {
        QTest::addColumn<QString>("spelt");
        QTest::addColumn<QString>("shown");
        QTest::newRow("spaces and accents") << "l'été à 群れ & $x"
                                            << "l'été à 群れ & $x";
        QTest::newRow("not UTF-8") << "caf\\377s"
                                   << "caf\uFFFDs";
        QTest::newRow("a leading dash") << "\\055dash"
                                        << "-dash";
    }

    void anyNameGivesTheSameResults() {
        QFETCH(QString, spelt);
        QFETCH(QString, shown);
        const Folder folder;
        Outcome outcome = useEveryCommand(folder, spelt);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QCOMPARE(outcome.out.replace(shown, "NAME").split('\n'), plain_.split('\n'));
        const QByteArray mark = Recording(folder.pathOf("branch")).marks().at(0).text.c_str();
        QVERIFY(mark.startsWith("Branched") && mark.isValidUtf8());
    }

    void aFileThatLooksLikeAnOptionGetsAdvice() {
        const Folder folder;
        folder.write("-a.json", "{}");
        const Outcome outcome = folder.throng({"check", "-a.json"});
        QCOMPARE(outcome.status, 2);
        THRONG_VERIFY_CONTAINS(outcome.err, "If \"-a.json\" is a file, write ./ in front of it.");
    }

    void anyLocaleGivesTheSameBytes_data() {
        QTest::addColumn<QString>("locale");
        for (const char* locale : {"C", "xx_YY.unknown", "de_DE"}) {
            QTest::newRow(locale) << locale;
        }
    }

    void anyLocaleGivesTheSameBytes() {
        QFETCH(QString, locale);
        const QStringList environment{"LOCPATH=" + QString::fromStdString(locales_.pathOf(".")),
                                      "LC_ALL=" + locale};
        if (locale == "de_DE") {
            if (!hasGerman_) {
                QSKIP("the package locales is not installed");
            }
            QCOMPARE(locales_.run("env", environment + QStringList{"locale", "decimal_point"}).out, ",\n");
        }
        const Outcome outcome = useEveryCommand(Folder(), "NAME", environment);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QCOMPARE(outcome.out.split('\n'), plain_.split('\n'));
    }

    // The command line never adopts the locale, but the studio, Python and games do.
    void aHostWithADecimalCommaReadsAndWritesTheSame() {
        if (!hasGerman_) {
            QSKIP("the package locales is not installed");
        }
        const Folder folder;
        folder.write("a.wkt", "POLYGON ((0 0, 1234.5 0, 0 9.25, 0 0))");
        const auto reading = [&] {
            Warnings warnings;
            const std::string text =
                toJson(importScenario(folder.pathOf("a.wkt"), {.agents = 1500}, warnings));
            return toJson(parseScenario(text, warnings));
        };
        const std::string expected = reading();
        const std::string before = std::setlocale(LC_ALL, nullptr);
        const auto restore = qScopeGuard([&] {
            std::locale::global(std::locale::classic());
            qunsetenv("LOCPATH");
            std::setlocale(LC_ALL, before.c_str());
        });
        struct German : std::numpunct<char> {
            char do_decimal_point() const override { return ','; }
            char do_thousands_sep() const override { return '.'; }
            std::string do_grouping() const override { return "\3"; }
        };
        std::locale::global(std::locale(std::locale::classic(), new German));
        qputenv("LOCPATH", locales_.pathOf(".").c_str());
        QVERIFY(std::setlocale(LC_ALL, "de_DE") != nullptr);
        QCOMPARE(std::to_string(0.5), "0,500000");
        QVERIFY(reading() == expected);
    }
};

namespace {

Outcome useEveryCommand(const Folder& folder, const QString& name, const QStringList& environment) {
    const QString script = R"sh(set -e
        n=$(printf "$1"); p=$n/$n; mkdir -- "$n"
        trap 'rm -r -- "$n"' EXIT # Qt cannot remove a name that is not UTF-8
        echo 'POLYGON ((0 0, 8.5 0, 8.5 6, 2.25 6, 0 0))' >"$p.wkt"
        echo '{"format": "throng-study", "version": 1, "scenario": "../scene.json", "ticks": 4, "seeds": 2,
            "vary": {"zombie.max_speed": {"from": 0.5, "to": 1.5, "steps": 2}}, "plot": "speed_mean",
            "goal": {"speed_mean": {"value": 0.5, "within": 9.5}}, "search": {"runs": 8, "fresh_seeds": 2}}' >"$p.study"
        "$0" import --cell-size 1.5 --agents 9 -o "$p.json" -- "$p.wkt"
        cp -- "$p.json" scene.json
        "$0" check -- "$p.json"
        "$0" run --ticks 12 --every 6 --set zombie.cohesion=0.25 --metrics "$p.1.csv" --trajectories "$p.2.csv" \
            --pedpy "$p.txt" --record "$p.throng" -- "$p.json" >said
        "$0" replay --verify --every 4 --metrics "$p.3.csv" -- "$p.throng" >>said
        "$0" replay --stored --trajectories "$p.4.csv" -- "$p.throng" >>said
        "$0" replay --from 3 --set zombie.drag=0.5 --record "$p.b.throng" -- "$p.throng" >>said
        cp -- "$p.b.throng" branch
        "$0" check -- "$p.throng" >>said
        "$0" export --target JSON --ticks 2 -o "$p.game" -- "$p.json" >>said
        "$0" check -- "$p.game"
        "$0" check -- "$p.study"
        "$0" sweep --jobs 1 -o "$p.sweep" -- "$p.study"
        "$0" tune --jobs 1 -o "$p.tuned" -- "$p.study"
        "$0" budget --jobs 1 --ticks 3 --seeds 2 --budgets 4 -o "$p.budget" -- "$p.json" >/dev/null
        "$0" parameters
        "$0" run --set zombie.drag=0,5 -- "$p.json" 2>&1 || true
        grep -av ' took ' said
        cat -- "$p.json" "$p".?.csv "$p.txt" "$p.game/presets/zombie.json" "$p.sweep/runs.csv" \
            "$p.sweep/summary.csv" "$p.tuned/best.json" "$p.budget/summary.csv")sh";
    return folder.run("env", environment + QStringList{"sh", "-c", script, THRONG_PROGRAM, name});
}

} // namespace

THRONG_TEST_SUITE(PathsAndLocalesTest)
#include "paths_and_locales_test.moc"
