#pragma once

namespace throng::cli {

constexpr int failedVerification = 1;
constexpr int badInput = 2;
constexpr int stoppedBySignal = 128; // plus the signal's number, as shells report it

} // namespace throng::cli
