#include "data_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

data_file read_data_file(const char* folder, const char* name) {
    enum { block = 1 << 20 };
    const size_t length = strlen(folder) + strlen(name) + 2;
    char* path = resized(NULL, length);
    snprintf(path, length, "%s/%s", folder, name);

    data_file data = {NULL, 0};
    FILE* file = fopen(path, "rb");
    while (file != NULL && !feof(file) && !ferror(file)) {
        data.bytes = resized(data.bytes, (uint64_t)data.size + block);
        data.size += (uint32_t)fread(data.bytes + data.size, 1, block, file);
    }
    if (file == NULL || ferror(file)) {
        perror(path);
        fputs("Run this in the export's folder, or give it the path of the folder \"data\".\n", stderr);
        exit(2);
    }
    fclose(file);
    free(path);
    return data;
}

void* resized(void* memory, uint64_t bytes) {
    void* moved = realloc(memory, (size_t)bytes + 1);
    if (moved == NULL) {
        fputs("There is not enough memory.\n", stderr);
        exit(2);
    }
    return moved;
}
