#include "lab/scenario_files.h"
#include "model/scenario_json.h"
#include "sim/command_json.h"
#include "studies/study_files.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"

#include <QRegularExpression>
#include <QStringEncoder>

using namespace throng;
using namespace throng::test;

namespace {

// No sample gives a name that holds a letter, because a name's case is part of the result.
const std::map<QString, QString> samples{
    {"scenario.json",
     R"({"format": "throng-scenario", "version": 1, "name": "群れ", "seed": 7, "update_budget": 20,
        "arena": {"max": [30, 20, 9], "edges": "wrap",
            "obstacles": [{"id": 4, "polygon": [[1, 1], [5, 1], [5, 4]], "height": 2}],
            "slopes": [{"polygon": [[9, 1], [15, 1], [15, 4]], "from": [9, 1, 0], "to": [15, 1, 2]}],
            "hills": [{"centre": [20, 10], "radius": 4, "height": 1}], "terrain": {"heights": [[0, 1], [2, 3]]}},
        "species": [{"name": "屍", "model": "horde", "parameters": {"max_neighbours": 5, "cohesion": 0.5}}],
        "spawns": [{"species": "屍", "count": 100}]}
)"},
    {"preset.json", R"({"format": "throng-preset", "version": 1, "model": "horde",
        "parameters": {"max_neighbours": 5, "body_contact": 0}}
)"},
    {"study.json", R"({"format": "throng-study", "version": 1, "ticks": 20, "seeds": 2, "hypercube": 3,
        "scenario": {"format": "throng-scenario", "version": 1, "arena": {"edges": "open"}},
        "vary": {"update_budget": {"from": 1, "to": 9}}, "set": {"budget_schedule": "near_player"}}
)"},
    {"level.map", "type octile\nheight 3\nwidth 4\nmap\n@T..\n.GS.\n...W\n"},
    {"level.wkt", "GEOMETRYCOLLECTION (\nPOLYGON ((0 0, 8 0, 8 2.5,\n2 2, 2 6, 0 6, 0 0)))\n"},
    {"level.tmx", R"(<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16" infinite="0">
 <tileset firstgid="1" objectalignment="center"/>
 <objectgroup name="1" offsetx="3">
  <object id="1" name="壁" type="Wall" x="10" y="10" width="40" height="20" rotation="15"><ellipse/></object>
  <object id="2" type="Wall" x="90" y="50"><polygon points="0,0 30,0 0,10.5"/></object>
  <object id="3" type="Wall" gid="1" x="200" y="50" width="8" height="8"/>
 </objectgroup>
</map>
)"},
    {"level.tmj", R"({"type": "map", "orientation": "orthogonal", "width": 20, "height": 10,
        "tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "name": "1", "objects": [
            {"id": 1, "name": "壁", "x": 90, "y": 50, "polygon": [{"x": 0, "y": 0}, {"x": 30, "y": 0}, {"x": 0, "y": 9}]}]}]}
)"}};

// What the file means, and every warning about it.
QString reading(const QString& name, const QByteArray& bytes) {
    const Folder folder;
    folder.write(name, bytes);
    Warnings lines;
    const QString error = errorOf([&] {
        const std::string path = folder.pathOf(name);
        lines.push_back(name == "scenario.json" ? toJson(loadScenario(path, lines))
                        : name == "preset.json" ? toJson(loadPreset(path, lines))
                        : name == "study.json"  ? toJson(loadStudy(path, lines))
                                                : toJson(importScenario(path, {}, lines)));
    });
    QString all = error;
    for (const std::string& line : lines) {
        all += '\n' + QString::fromStdString(line);
    }
    return all;
}

// A study's paths are names, and keep their case.
QString inUpperCase(const QString& text) {
    QString upper = text.toUpper();
    for (const char* path : {"update_budget", "budget_schedule"}) {
        upper.replace(text.contains("throng-study") ? QString(path).toUpper() : path, path);
    }
    return upper;
}

std::map<QString, QString> typedForms(const QString& clean) {
    const QRegularExpression wholeNumber(R"((?<![\d.-])(?<!name=.)(?<!name.: .)(\d+)(?![\d.]))");
    return {{"LF", clean},
            {"CRLF", QString(clean).replace("\n", "\r\n")},
            {"CR", QString(clean).replace("\n", "\r")},
            {"blank lines", "\n \n" + QString(clean).replace("\n", " \n\n\t\n")},
            {"no last line end", clean.trimmed()},
            {"upper case", inUpperCase(clean)},
            {"lower case", clean.toLower()},
            {"100.0", QString(clean).replace(wholeNumber, "\\1.0")}};
}

} // namespace

class SavedFormsTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormInEveryEncodingGivesTheCleanResult_data() {
        QTest::addColumn<QString>("name");
        for (const auto& sample : samples) {
            QTest::newRow(qPrintable(sample.first)) << sample.first;
        }
    }

    void everyFormInEveryEncodingGivesTheCleanResult() {
        QFETCH(QString, name);
        const QString clean = reading(name, samples.at(name).toUtf8());
        QVERIFY2(clean.startsWith("no error\n{"), qPrintable(clean));
        for (const auto& [form, text] : typedForms(samples.at(name))) {
            for (const auto encoding :
                 {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
                for (const auto mark : {QStringConverter::Flag::Default, QStringConverter::Flag::WriteBom}) {
                    const QString result = reading(name, QStringEncoder(encoding, mark).encode(text));
                    QVERIFY2(result == clean, qPrintable(form + ": " + result));
                }
            }
        }
    }

    void aMapsTemplateAndTilesetMayBeInAnyFormToo() {
        const QString pattern =
            "<template>\n<tileset firstgid='1' source='1.tsx'/>\n<object gid='1' name='壁'/>\n</template>\n";
        const QString tileset =
            "<tileset tilewidth='32' tileheight='16' objectalignment='top'>\n</tileset>\n";
        const Folder folder;
        folder.write("a.tmx",
                     "<map width='9' height='9' tilewidth='8' tileheight='8'><objectgroup name='walls'>"
                     "<object template='1.tx' x='24' y='8'/></objectgroup></map>");
        for (const auto& [form, text] : typedForms(tileset)) {
            for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE}) {
                const auto encoded = [&](const QString& plain) -> QByteArray {
                    return QStringEncoder(encoding, QStringConverter::Flag::WriteBom).encode(plain);
                };
                folder.write("1.tsx", encoded(text));
                folder.write("1.tx", encoded(typedForms(pattern).at(form).replace("1.0.tsx", "1.tsx")));
                Warnings warnings;
                const Scenario scenario = importScenario(folder.pathOf("a.tmx"), {}, warnings);
                QVERIFY2(warnings.empty() && scenario.arena.obstacles.size() == 1, qPrintable(form));
                QCOMPARE(scenario.arena.obstacles[0].name, "壁");
                QVERIFY(std::ranges::count(scenario.arena.obstacles[0].polygon, glm::vec2(1, 6)) == 1);
            }
        }
    }

    void commandsMayBeInAnyFormOfUtf8() {
        const QString clean = "[{\"command\": \"remove_agents\",\n\"ids\": [3, 4]},\n"
                              "{\"command\": \"freeze_agent\", \"id\": 7, \"frozen\": 1}]\n";
        const std::string expected = toJson(std::vector<Command>{RemoveAgents{{3, 4}}, FreezeAgent{7, true}});
        for (const auto& form : typedForms(clean)) {
            for (const std::string mark : {"", "\xEF\xBB\xBF"}) {
                QCOMPARE(toJson(commandsFromJson(mark + form.second.toStdString())), expected);
            }
        }
        const QByteArray wide =
            QStringEncoder(QStringConverter::Utf16, QStringConverter::Flag::WriteBom).encode(clean);
        QCOMPARE(errorOf([&] { commandsFromJson(wide.toStdString()); }),
                 "the text is UTF-16; give it as UTF-8");
    }

    void aCommaAfterTheLastItemIsNamedWithItsLine() {
        for (const QByteArray end : {"\n", "\r\n", "\r"}) {
            THRONG_VERIFY_CONTAINS(reading("preset.json", "{" + end + "\"version\": 1," + end + " }"),
                                   "line 3, column 2: not valid JSON: a comma follows the last item");
        }
    }

    void aFileThatIsCutOffOrUtf32IsRefused() {
        for (const auto& [name, text] : samples) {
            const QByteArray complete = text.trimmed().toUtf8();
            for (qsizetype size = 0; size < complete.size(); ++size) {
                QVERIFY2(!reading(name, complete.left(size)).startsWith("no error"),
                         complete.left(size).constData());
            }
            QStringEncoder utf32(QStringConverter::Utf32LE, QStringConverter::Flag::WriteBom);
            THRONG_VERIFY_CONTAINS(reading(name, utf32.encode(text)), "the text is UTF-32");
        }
    }

    void letterCaseIsRefusedWhereItIsAmbiguous() {
        const auto scenarioWith = [](const QByteArray& members) {
            return reading("scenario.json",
                           R"({"format": "throng-scenario", "version": 1, "arena": {}, )" + members + "}");
        };
        THRONG_VERIFY_CONTAINS(scenarioWith(R"("seed": 1, "Seed": 2)"),
                               "the top level has both \"Seed\" and \"seed\"");
        const QByteArray spawn = R"(], "spawns": [{"species": "ELF", "count": 1}])";
        THRONG_VERIFY_CONTAINS(scenarioWith(R"("species": [{"name": "elf"})" + spawn),
                               "\"species\": \"elf\"");
        THRONG_VERIFY_CONTAINS(scenarioWith(R"("species": [{"name": "elf"}, {"name": "Elf"})" + spawn),
                               "spawns[0].species: unknown species \"ELF\"");
    }

    void xmlInTheEncodingThatItDeclaresKeepsItsNames() {
        const QString text = QString(samples.at("level.tmx")).replace("壁", "café");
        QCOMPARE(reading("level.tmx", QString(text).replace("UTF-8", "windows-1252").toLatin1()),
                 reading("level.tmx", text.toUtf8()));
    }

    void aFileOfAnotherKindIsNamedForWhatItIs() {
        THRONG_VERIFY_CONTAINS(reading("a.json", samples.at("preset.json").toUtf8()), "it is a preset");
        const QByteArray jpeg = QByteArray::fromHex("ffd8ffe000104a46");
        THRONG_VERIFY_CONTAINS(reading("a.jpg", jpeg), "save it as a PNG");
        THRONG_VERIFY_CONTAINS(reading("a.png", jpeg), "it is not a PNG");
        THRONG_VERIFY_CONTAINS(reading("scenario.json", jpeg), "it is not a text file");
        THRONG_VERIFY_CONTAINS(reading("a.scen", "version 1\n0\ta.map"), "it starts with \"version 1\"");
    }

    void aLevelThatIsOpenedAsAScenarioPointsToImport() {
        for (const char* level : {"level.map", "level.wkt", "level.tmx", "level.tmj"}) {
            THRONG_VERIFY_CONTAINS(reading("scenario.json", samples.at(level).toUtf8()), "`throng import`");
        }
    }
};

THRONG_TEST_SUITE(SavedFormsTest)
#include "saved_forms_test.moc"
