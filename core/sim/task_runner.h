#pragma once

#include <algorithm>
#include <cstddef>

namespace throng {

// Threads lent by the host. The runtime starts none of its own, and no result depends on them.
class TaskRunner {
public:
    using Task = void (*)(const void* context, std::size_t index, std::size_t worker);

    virtual ~TaskRunner() = default;

    virtual std::size_t workerCount() const = 0;

    // Calls the task for each index below `count`, and returns when all are done. Calls that overlap in
    // time get different values of `worker`, below workerCount().
    virtual void run(std::size_t count, Task task, const void* context) = 0;
};

// Calls body(begin, end, worker) for consecutive chunks of 0…count; on this thread if there is no runner.
template <class Body>
void forEachChunk(TaskRunner* runner, std::size_t count, std::size_t chunkSize, const Body& body) {
    const auto runChunk = [&](std::size_t chunk, std::size_t worker) {
        body(chunk * chunkSize, std::min(count, (chunk + 1) * chunkSize), worker);
    };
    const std::size_t chunks = (count + chunkSize - 1) / chunkSize;
    if (runner == nullptr || chunks < 2) {
        for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
            runChunk(chunk, 0);
        }
        return;
    }
    const auto task = [](const void* context, std::size_t chunk, std::size_t worker) {
        (*static_cast<decltype(&runChunk)>(context))(chunk, worker);
    };
    runner->run(chunks, task, &runChunk);
}

} // namespace throng
