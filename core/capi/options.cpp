#include "capi/options.h"

#include "model/wording.h"

#include <atomic>
#include <cstddef>
#include <cstring>
#include <exception>

namespace throng::capi {
namespace {

constexpr std::uint32_t usualCatchUp = 8;
constexpr std::uint32_t mostWorkers = 1024;
constexpr std::uint32_t largestOptions = 1024; // bytes

class HostThreads final : public TaskRunner {
public:
    explicit HostThreads(const throng_options& options) : options_(options) {}

    std::size_t workerCount() const override { return options_.worker_count; }

    void run(std::size_t count, Task task, const void* context) override {
        Job job{task, context, count, options_.worker_count};
        options_.parallel_for(options_.user, static_cast<std::uint32_t>(count), work, &job);
        if (job.error) {
            std::rethrow_exception(job.error);
        }
        if (job.done != count) {
            throw std::logic_error(
                "parallel_for must call the task once for each index, and wait for them all");
        }
    }

private:
    struct Job {
        Task task;
        const void* context;
        std::size_t count;
        std::uint32_t workers;
        std::atomic<std::size_t> done = 0;
        std::atomic<bool> failed = false;
        std::exception_ptr error; // the first; none may pass through the host's code
    };

    static void work(void* opaque, std::uint32_t index, std::uint32_t worker) noexcept {
        Job& job = *static_cast<Job*>(opaque);
        const StandardArithmetic arithmetic;
        try {
            if (index >= job.count || worker >= job.workers) {
                throw std::logic_error(
                    "parallel_for must keep index below count, and worker below worker_count");
            }
            job.task(job.context, index, worker);
            ++job.done;
        } catch (...) {
            if (!job.failed.exchange(true)) {
                job.error = std::current_exception();
            }
        }
    }

    throng_options options_;
};

// A binding that lends no threads may leave the pointers out. A later header may have more fields.
throng_options knownPartOf(const throng_options* given) {
    throng_options options{};
    if (given == nullptr) {
        return options;
    }
    const auto* const bytes = reinterpret_cast<const char*>(given);
    std::uint32_t size = 0;
    std::memcpy(&size, bytes, sizeof size);
    if (size != offsetof(throng_options, parallel_for) && (size < sizeof options || size > largestOptions)) {
        refuseValue("options.size is " + std::to_string(size) + "; start from THRONG_DEFAULT_OPTIONS");
    }
    const std::size_t known = std::min<std::size_t>(size, sizeof options);
    if (std::any_of(bytes + known, bytes + size, [](char byte) { return byte != 0; })) {
        refuseValue("options sets a field that only a later runtime has");
    }
    std::memcpy(&options, bytes, known);
    return options;
}

} // namespace

Options readOptions(const throng_options* given) {
    if (const char* const fault = faultInArithmetic()) {
        throw Failure(THRONG_ERROR_BUILD, fault);
    }
    const throng_options options = knownPartOf(given);
    if (options.axes > THRONG_AXES_UNREAL) {
        refuseValue("options.axes must be one of THRONG_AXES_..., not " + std::to_string(options.axes));
    }
    const float usualUnits = options.axes == THRONG_AXES_UNREAL ? 100 : 1;
    const float units = options.units_per_metre == 0 ? usualUnits : options.units_per_metre;
    if (!(units >= 1e-6F && units <= 1e6F)) {
        refuseValue("options.units_per_metre must be from 0.000001 to 1000000, not " + numberText(units));
    }
    if (options.widest_simd > THRONG_SIMD_512) {
        refuseValue("options.widest_simd must be one of THRONG_SIMD_..., not " +
                    std::to_string(options.widest_simd));
    }
    Execution execution;
    if (options.widest_simd != THRONG_SIMD_BEST) {
        execution.widest = allInstructionSets[options.widest_simd - THRONG_SIMD_NONE];
    }
    if (options.parallel_for != nullptr) {
        if (options.worker_count == 0 || options.worker_count > mostWorkers) {
            refuseValue("options.worker_count must be from 1 to " + countText(mostWorkers) + ", not " +
                        countText(options.worker_count));
        }
        execution.tasks = std::make_shared<HostThreads>(options);
    }
    return {Space(options.axes, units), options.max_catch_up == 0 ? usualCatchUp : options.max_catch_up,
            std::move(execution)};
}

} // namespace throng::capi
