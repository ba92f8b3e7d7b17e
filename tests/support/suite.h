#pragma once

#include <QObject>

#include <memory>

// Many QtTest classes share one program, because each program costs a link and a start.
namespace throng::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

bool registerSuite(const char* sourcePath, SuiteFactory factory) noexcept;

// `program [SUITE [QtTest's arguments]]`. A suite has its file's name, less "_test.cpp".
// With no suite named, it runs them all.
int runSuites(int argc, char** argv);

} // namespace throng::test

// Stands once in each NAME_test.cpp, after the class.
#define THRONG_TEST_SUITE(Class)                                                                             \
    static const bool registered = throng::test::registerSuite(                                              \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
