#include "studies/study_files.h"
#include "studies/sweep.h"
#include "support/checks.h"
#include "support/suite.h"

#include <glm/trigonometric.hpp>

using namespace throng;

namespace {

// A shipped study as it is, but only at those of its points that have independent figures.
class Findings {
public:
    Findings(std::string_view key, const std::vector<double>& wanted) : study_(builtInStudy(key)) {
        std::vector<double> levels = levelsOf(study_, study_.vary.at(0));
        std::erase_if(levels, [&](double level) {
            return std::ranges::none_of(wanted, [&](double one) { return std::abs(one - level) < 0.01; });
        });
        study_.vary[0] = {study_.vary[0].path, levels};
        points_ = summarise(sweep(study_));
    }

    double mean(std::size_t point, std::string_view metric) const {
        return points_.at(point).metrics.at(metricIndex(study_, metric)).mean;
    }

private:
    Study study_;
    std::vector<PointSummary> points_;
};

} // namespace

// docs/reference-models.md gives the sources of these figures.
class LiteratureTest : public QObject {
    Q_OBJECT

private slots:
    void vicseksOrderFallsWithNoiseAsTwoOtherProgramsFind() {
        std::vector noises{0.5, 1.0, 2.0, 3.0, 4.0, 5.0};
        for (double& noise : noises) {
            noise = glm::degrees(noise);
        }
        const Findings findings("vicsek-noise", noises);
        constexpr std::array byNumPy{0.987, 0.945, 0.786, 0.529, 0.262, 0.066};
        constexpr std::array byFerreiro{0.962, 0.925, 0.764, 0.544, 0.239, 0.064};
        for (std::size_t point = 0; point < noises.size(); ++point) {
            THRONG_VERIFY_NEAR(findings.mean(point, "polarisation"), byNumPy[point], 0.05);
            THRONG_VERIFY_NEAR(findings.mean(point, "polarisation"), byFerreiro[point], 0.05);
        }
    }

    void couzinsGroupIsASwarmThenATorusThenParallel() {
        const Findings findings("couzin-states", {0, 2.5, 4});
        constexpr std::array polarisation{0.16, 0.21, 1.0};
        constexpr std::array milling{0.19, 0.76, 0.01};
        for (std::size_t point = 0; point < milling.size(); ++point) {
            THRONG_VERIFY_NEAR(findings.mean(point, "polarisation"), polarisation[point], 0.05);
            THRONG_VERIFY_NEAR(findings.mean(point, "milling"), milling[point], 0.05);
        }
    }
};

THRONG_TEST_SUITE(LiteratureTest)
#include "literature_test.moc"
