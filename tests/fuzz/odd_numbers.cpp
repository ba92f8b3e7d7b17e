#include "fuzz/readers.h"

#include <algorithm>
#include <random>

namespace throng::fuzz {

std::string withOddNumber(std::string text, unsigned seed) {
    static constexpr std::string_view odd[] = {"0",
                                               "-0.0",
                                               "1",
                                               "-1",
                                               "2",
                                               "0.1",
                                               "0.001",
                                               "1e-20",
                                               "1e-45",
                                               "255",
                                               "256",
                                               "1000",
                                               "20000",
                                               "30000",
                                               "-30000",
                                               "65536",
                                               "4000000",
                                               "16777217",
                                               "2147483647",
                                               "-2147483648",
                                               "4294967295",
                                               "4294967296",
                                               "3.4e38",
                                               "1e308",
                                               "9223372036854775807",
                                               "18446744073709551615"};
    std::minstd_rand dice(seed);
    dice.discard(2);
    constexpr std::string_view parts = "0123456789.-";
    const std::size_t digit = text.find_first_of("0123456789", dice() % (text.size() + 1));
    if (digit != std::string::npos) {
        const std::size_t first = text.find_last_not_of(parts, digit) + 1; // 0 if there is none
        const std::size_t end = std::min(text.find_first_not_of(parts, digit), text.size());
        text.replace(first, end - first, odd[dice() % std::size(odd)]);
    }
    return text;
}

} // namespace throng::fuzz
