#pragma once

#include "model/input_error.h"

#include <QTest>

#include <cmath>
#include <string>

namespace throng::test {

// The message of the InputError that the action throws, or "no error".
template <class Action>
QString errorOf(const Action& action) {
    try {
        action();
    } catch (const InputError& error) {
        return QString::fromStdString(error.what());
    }
    return "no error";
}

// A reference would dangle where the text lies within a temporary, as in lines().first().
inline QString copyOfText(const QString& text) {
    return text;
}

} // namespace throng::test

#define THRONG_VERIFY_NEAR(actual, expected, tolerance)                                                      \
    QVERIFY2(                                                                                                \
        std::abs((actual) - (expected)) <= (tolerance),                                                      \
        qPrintable(QString("%1 is not near %2").arg(actual, 0, 'g', 9).arg(double(expected), 0, 'g', 9)))

#define THRONG_VERIFY_BELOW(actual, bound)                                                                   \
    QVERIFY2((actual) < (bound), qPrintable(QString("%1 is not below %2").arg(actual).arg(bound)))

#define THRONG_VERIFY_CONTAINS(text, part)                                                                   \
    do {                                                                                                     \
        const QString whole = throng::test::copyOfText(text);                                                \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                                   \
    } while (false)
