# What the runtime needs of any build. Its source kit includes this too.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# A fused multiply-add rounds once where a multiply and an add round twice, so allowing it would make
# results depend on the processor. Without errno, a square root is one instruction with the same result.
add_compile_options(-ffp-contract=off -fno-math-errno)

if(EMSCRIPTEN)
    add_compile_options(-fwasm-exceptions -msimd128)
elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # On Windows, GCC spills AVX registers to a stack that it has aligned to only 16 bytes.
    add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()
