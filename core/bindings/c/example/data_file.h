#ifndef DATA_FILE_H
#define DATA_FILE_H

#include <stdint.h>

typedef struct data_file {
    char* bytes; /* for the caller to free */
    uint32_t size;
} data_file;

/* The whole of a file. If it cannot be read, the program ends with a message and the status 2. */
data_file read_data_file(const char* folder, const char* name);

/* Like realloc(), but the program ends if there is no memory. */
void* resized(void* memory, uint64_t bytes);

#endif
