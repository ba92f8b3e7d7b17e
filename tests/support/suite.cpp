#include "support/suite.h"

#include <QTest>

#include <filesystem>
#include <map>
#include <string>

namespace throng::test {
namespace {

std::map<std::string, SuiteFactory>& suites() {
    static std::map<std::string, SuiteFactory> registry;
    return registry;
}

} // namespace

bool registerSuite(const char* sourcePath, SuiteFactory factory) noexcept {
    const std::string file = std::filesystem::path(sourcePath).filename().string();
    return suites().emplace(file.substr(0, file.rfind("_test.cpp")), factory).second;
}

int runSuites(int argc, char** argv) {
    if (argc < 2) {
        int failures = 0;
        for (const auto& [name, make] : suites()) {
            failures += QTest::qExec(make().get(), argc, argv);
        }
        return failures == 0 ? 0 : 1;
    }
    const auto suite = suites().find(argv[1]);
    if (suite == suites().end()) {
        qCritical("There is no suite called %s.", argv[1]);
        return 2;
    }
    return QTest::qExec(suite->second().get(), argc - 1, argv + 1) == 0 ? 0 : 1;
}

} // namespace throng::test
