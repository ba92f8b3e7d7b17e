#include "lab/execution.h"

#include "lab/handover.h"
#include "model/wording.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cstdlib>

namespace throng {
namespace {

class TbbRunner final : public TaskRunner {
public:
    explicit TbbRunner(int threads) : threads_(threads), arena_(threads), workers_(threads) {
        if (threads > tbb::info::default_concurrency()) {
            moreThanCores_.emplace(tbb::global_control::max_allowed_parallelism, threads);
        }
    }

    std::size_t workerCount() const override { return static_cast<std::size_t>(threads_); }

    void run(std::size_t count, Task task, const void* context) override {
        start_.give();
        arena_.execute([&] {
            tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
                const auto worker = static_cast<std::size_t>(tbb::this_task_arena::current_thread_index());
                start_.take();
                workers_[worker].take();
                task(context, index, worker);
                workers_[worker].give();
            });
        });
        for (Handover& worker : workers_) {
            worker.take();
        }
    }

private:
    int threads_;
    std::optional<tbb::global_control> moreThanCores_;
    tbb::task_arena arena_;
    Handover start_;
    std::vector<Handover> workers_;
};

InstructionSet allowedInstructionSet() {
    const char* const cap = std::getenv("THRONG_SIMD");
    if (cap == nullptr || *cap == '\0') {
        return allInstructionSets.back();
    }
    std::vector<std::string_view> names;
    for (const InstructionSet set : allInstructionSets) {
        if (nameOf(set) == cap) {
            return set;
        }
        names.push_back(nameOf(set));
    }
    throw InputError("THRONG_SIMD: " + unknownName("instruction set", cap, names));
}

} // namespace

Execution makeExecution(int threads) {
    const int count = threads > 0 ? std::min(threads, maxThreads) : tbb::info::default_concurrency();
    return {count > 1 ? std::make_shared<TbbRunner>(count) : nullptr, allowedInstructionSet()};
}

} // namespace throng
