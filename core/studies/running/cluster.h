#pragma once

#include "studies/running/run.h"

// Runs on a Dask cluster. This program starts dask_client.py, which has each worker start `throng work` once
// for each run. All that a run needs travels with it, so nothing is shared but the network.
namespace throng {

extern const char* const daskClientSource;

// Throws InputError if there is no Python with Dask, if the scheduler cannot be reached or is lost, or if no
// worker has this version of the program; and whatever the listener throws.
void runOnCluster(const Study& study, const RunQueue& queue, const std::string& scheduler,
                  const RunListener& listener);

// The worker's end. `job` is one line that names the run, and then the study. Gives the result as one line.
// Throws InputError for anything else.
std::string doClusterJob(std::string_view job);

} // namespace throng
