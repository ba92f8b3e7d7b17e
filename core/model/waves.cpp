#include "model/waves.h"

namespace throng {

std::vector<std::size_t> waveNumbers(const std::vector<Spawn>& spawns) {
    std::vector<std::size_t> numbers;
    std::size_t number = 0;
    const Spawn* first = nullptr; // of the wave so far
    for (const Spawn& spawn : spawns) {
        const bool joins =
            first != nullptr && (spawn.start == SpawnStart::WithPrevious ||
                                 (spawn.start == SpawnStart::Time && first->start == SpawnStart::Time &&
                                  spawn.time == first->time));
        if (spawn.isWave() && !joins) {
            first = &spawn;
            ++number;
        }
        numbers.push_back(spawn.isWave() ? number : 0);
    }
    return numbers;
}

} // namespace throng
