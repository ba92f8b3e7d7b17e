#include "studies/tuning/refinement.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

constexpr double leastGain = 0.02; // tolerances; a step that promises less is not worth its runs
constexpr double stepPrice = 0.15; // tolerances that a step as wide as the trials' scatter must gain
// These two are shares of how much a goal changes over that scatter.
constexpr double slopeDoubt = 0.5; // by which the trials' slopes may be wrong
constexpr double curvature = 0.1;  // by which the goal may have left a plane at that distance

Vector vectorOf(const std::vector<double>& numbers) {
    return Vector::Map(numbers.data(), std::ssize(numbers));
}

Matrix solved(const Matrix& symmetric, const Matrix& right) {
    return symmetric.ldlt().solve(right);
}

// The goals' misses near one point: a row for each goal.
struct Plane {
    Vector at;
    Vector misses;
    Matrix slopes;
};

// What the trials say of the slopes, by least squares. Lengths count in the trials' scatter, since nothing is
// known beyond where they went.
class Landscape {
public:
    explicit Landscape(const std::vector<Reading>& trials) {
        Matrix places(trials[0].at.size(), trials.size());
        Matrix misses(trials[0].misses.size(), trials.size());
        for (Eigen::Index i = 0; i < places.cols(); ++i) {
            places.col(i) = vectorOf(trials[i].at);
            misses.col(i) = vectorOf(trials[i].misses);
        }
        places.colwise() -= Vector(places.rowwise().mean());
        scatter_ = places * places.transpose() / trials.size();
        scatter_.diagonal().array() += 1e-12; // the trials may all agree on a dial
        slopes_ = solved(scatter_, places * misses.transpose() / trials.size()).transpose();
    }

    // The trials' slopes are only a first guess, which the far more exact readings correct. Each of those
    // counts by its certainty and its nearness.
    Plane planeAt(const Vector& centre, const std::vector<Reading>& readings) const {
        const Eigen::Index dials = centre.size();
        Plane plane{centre, Vector(slopes_.rows()), slopes_};
        for (Eigen::Index goal = 0; goal < slopes_.rows(); ++goal) {
            const Vector guess = slopes_.row(goal);
            const double swing = std::sqrt(guess.dot(scatter_ * guess)) + leastGain;
            Matrix certainty = Matrix::Zero(dials + 1, dials + 1); // of the slopes, and last of the miss
            certainty.topLeftCorner(dials, dials) = scatter_ / std::pow(slopeDoubt * swing, 2);
            Vector evidence = certainty.leftCols(dials) * guess;
            for (const Reading& reading : readings) {
                Vector offset = Vector::Ones(dials + 1);
                offset.head(dials) = vectorOf(reading.at) - centre;
                const double bend = curvature * swing * std::pow(lengthOf(offset.head(dials)), 2);
                const double weight = 1 / (reading.variances[goal] + bend * bend + 1e-8);
                certainty += weight * offset * offset.transpose();
                evidence += weight * reading.misses[goal] * offset;
            }
            const Vector fit = solved(certainty, evidence);
            plane.slopes.row(goal) = fit.head(dials);
            plane.misses[goal] = fit[dials];
        }
        return plane;
    }

    Vector stepDown(const Plane& plane, double longest) const {
        const Matrix leverage = scatter_ * plane.slopes.transpose();
        Matrix response = plane.slopes * leverage;
        response.diagonal().array() += stepPrice * stepPrice;
        const Vector step = -leverage * solved(response, plane.misses);
        return step * (longest / std::max(lengthOf(step), longest));
    }

private:
    double lengthOf(const Vector& step) const { return std::sqrt(step.dot(Vector(solved(scatter_, step)))); }

    Matrix scatter_;
    Matrix slopes_;
};

void keepNearerHalf(std::vector<Reading>& trials, const Vector& centre, std::size_t fewest) {
    std::stable_sort(trials.begin(), trials.end(), [&](const Reading& a, const Reading& b) {
        return (vectorOf(a.at) - centre).squaredNorm() < (vectorOf(b.at) - centre).squaredNorm();
    });
    trials.resize(std::max(trials.size() / 2, fewest));
}

} // namespace

std::optional<Shares> refine(const Reading& start, std::vector<Reading> trials, std::size_t steps,
                             const TakeReading& takeReading) {
    const std::size_t fewest = 3 * (start.at.size() + 1);
    if (start.at.empty() || trials.size() < fewest) {
        return std::nullopt;
    }
    keepNearerHalf(trials, vectorOf(start.at), fewest);
    const Landscape landscape(trials);

    std::vector<Reading> readings{start};
    std::size_t best = 0;
    Plane plane = landscape.planeAt(vectorOf(start.at), readings);
    for (double longest = 2; steps > 0; --steps) {
        const Vector to = (plane.at + landscape.stepDown(plane, longest)).cwiseMax(0).cwiseMin(1);
        if (plane.misses.norm() - (plane.misses + plane.slopes * (to - plane.at)).norm() < leastGain) {
            break;
        }
        const std::size_t newest = readings.size();
        if (std::optional<Reading> found = takeReading(Shares(to.data(), to.data() + to.size()))) {
            readings.push_back(std::move(*found));
        }
        for (std::size_t i = 0; i < readings.size(); ++i) {
            Plane other = landscape.planeAt(vectorOf(readings[i].at), readings);
            if (i == 0 || other.misses.norm() < plane.misses.norm()) {
                plane = std::move(other);
                best = i;
            }
        }
        longest /= best == newest ? 1 : 2;
    }
    return best > 0 ? std::optional(readings[best].at) : std::nullopt;
}

} // namespace throng
