#pragma once

namespace throng {

// The name of a layer over SQLite's file access, with which a commit is atomic within the one file.
//
// SQLite's own journals are side files. After a crash they have to travel with the database, and a reader has
// to write in order to recover. This layer appends a commit's new pages, then a "tail" with the pages that it
// replaces, and only then replaces those and cuts the tail off. A reader that finds a whole tail reads
// through it. Use it with journal_mode = MEMORY.
const char* atomicCommitsLayer();

} // namespace throng
