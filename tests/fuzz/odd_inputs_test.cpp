#include "fuzz/readers.h"
#include "model/input_error.h"
#include "support/suite.h"

using namespace throng;
using namespace throng::fuzz;

class OddInputsTest : public QObject {
    Q_OBJECT

private slots:
    void aReaderTakesItOrRefusesItWithACause_data() {
        QTest::addColumn<int>("number");
        for (int number = 0; const Reader& reader : readers()) {
            QTest::newRow(std::string(reader.name).c_str()) << number++;
        }
    }

    void aReaderTakesItOrRefusesItWithACause() {
        QFETCH(const int, number);
        const Reader reader = readers().at(number);
        const std::vector<std::string> samples = reader.samples();
        for (const std::string& sample : samples) {
            reader.read(sample);
        }
        int refused = 0;
        for (unsigned seed = 1; seed <= 200; ++seed) {
            std::string input = withOddNumber(samples[seed % samples.size()], seed);
            if (seed % 5 == 0) {
                input.resize(input.size() * (seed % 7) / 7);
            }
            try {
                reader.read(input);
            } catch (const InputError& error) {
                QVERIFY(std::string_view(error.what()).size() > 10);
                ++refused;
            } catch (const std::exception& error) {
                QFAIL(qPrintable(QString("seed %1: %2").arg(seed).arg(error.what())));
            }
        }
        QVERIFY(refused > 0 && refused < 200);
    }
};

THRONG_TEST_SUITE(OddInputsTest)
#include "odd_inputs_test.moc"
