throng_add_layer(sim
    agent_table.cpp
    budget.cpp
    command.cpp
    command_json.cpp
    fingerprint.cpp
    frozen_agents.cpp
    grid_layout.cpp
    ground/cliffs.cpp
    ground/footing.cpp
    ground/ground.cpp
    ground/lookout.cpp
    ground/walk.cpp
    id_order.cpp
    instruction_set.cpp
    neighbour_grid.cpp
    planning/cell_survey.cpp
    planning/pilot.cpp
    planning/planner.cpp
    planning/plans.cpp
    planning/probe.cpp
    planning/roadmap.cpp
    planning/search.cpp
    player/arrivals.cpp
    player/player_motion.cpp
    player/trail.cpp
    rays.cpp
    reordering.cpp
    rosters.cpp
    scenario_change.cpp
    snapshot.cpp
    sorting.cpp
    spawning/body_grid.cpp
    spawning/census.cpp
    spawning/relocation.cpp
    spawning/spawner.cpp
    spawning/water_places.cpp
    spawning/wave_clock.cpp
    spawning/zone_sampler.cpp
    stepper.cpp
    walls/edge_tree.cpp
    walls/faces.cpp
    walls/free_place.cpp
    walls/nearest_points.cpp
    walls/solid_map.cpp
    walls/sweep.cpp
    walls/wall_grid.cpp
    walls/walls.cpp
    water/nearest_ground.cpp
    water/water.cpp
    world.cpp
    world_actions.cpp
    world_edits.cpp
    world_queries.cpp)
target_link_libraries(throng_sim PUBLIC throng_model PRIVATE throng_json)

# The kernels compile once for each instruction set, with Highway's headers alone. Highway marks the
# kernels' functions with the instruction set. A flag such as -mavx2 would also reach inline functions that
# they share with other files, and the linker might then pick those copies for an older processor.
function(throng_add_kernels name highway_target)
    add_library(throng_kernels_${name} OBJECT kernels/kernels.cpp kernels/particles.cpp kernels/swimming.cpp)
    target_link_libraries(throng_kernels_${name} PRIVATE throng_model throng_highway)
    target_include_directories(throng_kernels_${name} PRIVATE
        $<TARGET_PROPERTY:throng_sim,INTERFACE_INCLUDE_DIRECTORIES>)
    target_compile_definitions(throng_kernels_${name} PRIVATE
        THRONG_KERNELS=${name}Kernels HWY_IS_DEBUG_BUILD=0 HWY_DISABLE_PCLMUL_AES HWY_DISABLE_F16C
        ${highway_target})
    # GCC makes the kernels markedly faster at -O3.
    target_compile_options(throng_kernels_${name} PRIVATE
        -Wno-psabi $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O3>)
    target_sources(throng_sim PRIVATE $<TARGET_OBJECTS:throng_kernels_${name}>)
    set_property(TARGET throng_sim APPEND PROPERTY THRONG_KERNEL_OBJECTS $<TARGET_OBJECTS:throng_kernels_${name}>)
endfunction()

throng_add_kernels(scalar HWY_COMPILE_ONLY_SCALAR)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    throng_add_kernels(sse4 "HWY_COMPILE_ONLY_STATIC;HWY_BASELINE_TARGETS=HWY_SSE4")
    throng_add_kernels(avx2 "HWY_COMPILE_ONLY_STATIC;HWY_BASELINE_TARGETS=HWY_AVX2")
    throng_add_kernels(avx512 "HWY_COMPILE_ONLY_STATIC;HWY_BASELINE_TARGETS=HWY_AVX3")
    target_compile_definitions(throng_sim PRIVATE THRONG_X86_KERNELS)
elseif(EMSCRIPTEN)
    throng_add_kernels(sse4 "HWY_COMPILE_ONLY_STATIC;HWY_BASELINE_TARGETS=HWY_WASM")
    target_compile_definitions(throng_sim PRIVATE THRONG_128_BIT_KERNELS)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    # Every such processor has NEON. The last word turns off Highway's dispatch and with it the mark, which would
    # ask for AES too. GCC then refuses to inline a vector's constructor into the implicit one of a struct.
    throng_add_kernels(sse4 "HWY_COMPILE_ONLY_STATIC;HWY_BASELINE_TARGETS=HWY_NEON;TOOLCHAIN_MISS_SYS_AUXV_H")
    target_compile_definitions(throng_sim PRIVATE THRONG_128_BIT_KERNELS)
endif()
