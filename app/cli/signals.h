#pragma once

namespace throng::cli {

// From now on Ctrl+C and its like only ask the work to stop, so that it can leave its files in order. A
// second signal, half a second or more later, ends the program at once.
void stopOnSignals();

// The signal that has asked, or 0. Any thread may call it.
int stoppingSignal();

} // namespace throng::cli
