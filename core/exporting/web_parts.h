#pragma once

#include "exporting/cached_build.h"

// What a web export takes from the tools and libraries of this machine.
namespace throng {

Recipe webAssemblyRecipe(); // throng.wasm
Recipe typeScriptRecipe();  // throng.js and throng.d.ts

// The parts of three.js that the page imports. Throws InputError, which says how to get it, if it is absent.
Files threeJs();

// Of three.js, and of the C and C++ libraries in the WebAssembly. It warns of one that it cannot find.
Files webLicences(Warnings& warnings);

} // namespace throng
