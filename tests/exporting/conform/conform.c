/* conform DATA_FOLDER WIDEST_SIMD
 *
 * Runs an export's trace and nothing more, which matters where a tick is a hundred times as slow. */
#include <data_file.h>
#include <throng.h>

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
    if (argc != 3) {
        return 2;
    }
    const data_file scenario = read_data_file(argv[1], "scenario.json");
    const data_file trace = read_data_file(argv[1], "conformance.json");
    throng_options options = THRONG_DEFAULT_OPTIONS;
    options.widest_simd = (uint32_t)atoi(argv[2]);
    char message[THRONG_MESSAGE_SIZE];
    const throng_result result = throng_check_trace(scenario.bytes, scenario.size, trace.bytes, trace.size,
                                                    &options, message, sizeof message);
    printf("%s: %s\n", throng_result_text(result), message);
    free(trace.bytes);
    free(scenario.bytes);
    return result == THRONG_OK ? 0 : 1;
}
