/* Throng's runtime: the simulation that the studio runs, for games. C99. MIT licence.
 *
 *     throng_world* world;
 *     char message[THRONG_MESSAGE_SIZE];
 *     if (throng_create(text, size, NULL, &world, message, sizeof message) != THRONG_OK) ...
 *     each frame:
 *         throng_set_player(world, &hero);
 *         throng_advance(world, frame_seconds);
 *         throng_read(world, THRONG_FIELD_DRAWN_POSITION, positions, 0, capacity, &count);
 *     throng_destroy(world);
 *
 * Errors: A call returns THRONG_OK or an error's code, and throng_message() then gives the cause. A call that
 * fails changes nothing. Pointers must not be NULL, unless a call's comment allows it.
 *
 * Arrays: A call that fills an array takes its capacity, and sets *count to the number that there are. If
 * they do not fit it writes none, and returns THRONG_ERROR_SHORT_BUFFER. So NULL with a capacity of 0 asks
 * for the number.
 *
 * Space: Every position, velocity, direction and length in this header is in the axes and units of the
 * world's options. Parameters and JSON stay as the studio shows them: metres, x east, y north, z up.
 *
 * Text: It is UTF-8. Documents come with their size in bytes; names and paths end with a zero. The runtime
 * keeps no pointer to either.
 *
 * Threads: There is no global state. Use one world from one thread at a time, and any number side by side.
 *
 * Memory: Once a world has settled, stepping, reading, queries and setting the player allocate nothing,
 * unless they fail.
 *
 * Versions: Later versions only add functions, constants, and fields at the end of throng_options. No other
 * struct will change. Ignore state bits and kinds of event that you do not know.
 */
#ifndef THRONG_H
#define THRONG_H

#include <stdint.h>

#if defined(THRONG_BUILDING) && !defined(_WIN32)
#define THRONG_API __attribute__((visibility("default")))
#else
#define THRONG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */

/* ---- Versions and errors ---- */

/* Raised whenever this header gains something. */
#define THRONG_API_VERSION 1

/* The library's THRONG_API_VERSION. It serves any program written against that one or a lower one. */
THRONG_API uint32_t throng_api_version(void);

/* Runtimes with the same model revision give the same hashes, and read each other's saved states. */
THRONG_API uint32_t throng_model_revision(void);

typedef int32_t throng_result;
enum {
    THRONG_OK = 0,
    THRONG_ERROR_NULL = 1,         /* a pointer that is needed is NULL */
    THRONG_ERROR_VALUE = 2,        /* a number is NaN, infinite or out of its range */
    THRONG_ERROR_NOT_FOUND = 3,    /* no such agent, obstacle, species, parameter or player */
    THRONG_ERROR_SHORT_BUFFER = 4, /* *count says how much room is needed */
    THRONG_ERROR_DOCUMENT = 5,     /* a scenario, preset, trace, saved state or list of commands is invalid */
    THRONG_ERROR_MISMATCH = 6,     /* a conformance check has failed */
    /* After either of these two, a world that was being changed gives the same error until it is restored. */
    THRONG_ERROR_MEMORY = 7,
    THRONG_ERROR_INTERNAL = 8,
    THRONG_ERROR_BUILD = 9 /* the runtime was compiled with flags that change its arithmetic */
};

/* A few words for any code, such as "a buffer is too short". Never NULL, and valid for ever. */
THRONG_API const char* throng_result_text(throng_result result);

/* Room for any message, with its final zero. A smaller buffer gets as many whole characters as fit. */
#define THRONG_MESSAGE_SIZE 1024

/* ---- Worlds ---- */

typedef struct throng_world throng_world;

typedef struct throng_vec3 {
    float x, y, z;
} throng_vec3;

/* Each keeps left and right as they are in the studio. */
enum {
    THRONG_AXES_STUDIO = 0, /* x east, y north, z up; right-handed; metres */
    THRONG_AXES_UNITY = 1,  /* x east, y up, z north; left-handed; metres */
    THRONG_AXES_GODOT = 2,  /* x east, y up, z south; right-handed; metres. Also glTF, three.js, MonoGame. */
    THRONG_AXES_UNREAL = 3  /* x east, y south, z up; left-handed; centimetres */
};

/* All give the same bits. */
enum {
    THRONG_SIMD_BEST = 0,
    THRONG_SIMD_NONE = 1,
    THRONG_SIMD_128 = 2, /* SSE4, NEON or WebAssembly's */
    THRONG_SIMD_256 = 3, /* AVX2 */
    THRONG_SIMD_512 = 4  /* AVX-512 */
};

/* Threads lent by the host. Call task(job, index, worker) once for each index below `count`, in any order,
 * and return when all are done. Calls that overlap in time need different values of `worker`, below the
 * options' worker_count. No result depends on how the work is shared. */
typedef void (*throng_task)(void* job, uint32_t index, uint32_t worker);
typedef void (*throng_parallel_for)(void* user, uint32_t count, throng_task task, void* job);

/* Start from THRONG_DEFAULT_OPTIONS. In every field but `size`, 0 means the default. */
typedef struct throng_options {
    uint32_t size;         /* sizeof(throng_options), which tells a later runtime what fields there are */
    uint32_t axes;         /* THRONG_AXES_... */
    float units_per_metre; /* default: 100 for Unreal's axes, else 1 */
    uint32_t max_catch_up; /* the most ticks that one throng_advance() runs; default 8 */
    uint32_t widest_simd;  /* THRONG_SIMD_... */
    uint32_t worker_count; /* from 1 to 1024 where there is a parallel_for */
    throng_parallel_for parallel_for; /* default: the calling thread does everything */
    void* user;                       /* passed to parallel_for */
} throng_options;

#define THRONG_DEFAULT_OPTIONS                                                                               \
    { sizeof(throng_options), 0, 0, 0, 0, 0, 0, 0 }

/* Makes a world from a scenario, a preset, or what throng_save() gave. A preset gives endless level ground
 * with that one species, named as the preset is, and no agents yet. `options` and `message` may be NULL. On
 * failure *world is NULL, and `message` names the place and the cause. */
THRONG_API throng_result throng_create(const void* document, uint32_t size, const throng_options* options,
                                       throng_world** world, char* message, uint32_t message_size);

/* NULL is allowed. */
THRONG_API void throng_destroy(throng_world* world);

/* Why the world's latest failed call failed; empty if none has. Never NULL, even for a NULL world. */
THRONG_API const char* throng_message(const throng_world* world);

/* Takes the oldest unread notice, such as an unknown key or a spawn that found too little room. NULL if there
 * is none. It is valid until the next call of this function. The latest 100 are kept. */
THRONG_API const char* throng_next_notice(throng_world* world);

typedef struct throng_status {
    uint64_t tick; /* 0 before the first step */
    double time;   /* seconds */
    uint32_t agent_count;
    uint32_t species_count;
    float tick_rate; /* ticks a second */
    float blend;     /* how far drawn positions are from the tick before (0) to this one (1) */
    throng_vec3 min; /* the arena's box */
    throng_vec3 max;
    uint32_t simd;       /* the THRONG_SIMD_... in use */
    uint32_t has_player; /* 0 or 1 */
} throng_status;

THRONG_API throng_result throng_get_status(throng_world* world, throng_status* status);

/* ---- Time ---- */

/* Runs so many ticks. Drawn positions are then the last tick's own. */
THRONG_API throng_result throng_step(throng_world* world, uint32_t ticks);

/* Adds a frame's time, runs the whole ticks that are due, and keeps the rest for the next frame. Time for
 * more than max_catch_up ticks is dropped: a stall delays the world, and never changes its course. */
THRONG_API throng_result throng_advance(throng_world* world, double seconds);

/* ---- Reading agents ---- */

/* Ids count from 0 in spawn order and are never reused. No agent has this one. */
#define THRONG_NO_AGENT 0xFFFFFFFFu

enum {
    THRONG_STATE_CHASING = 1,        /* it sees the player or its prey */
    THRONG_STATE_REACHED_PLAYER = 2, /* at any time so far */
    THRONG_STATE_STUCK = 4,
    THRONG_STATE_FROZEN = 8
};

enum {
    THRONG_FIELD_ID = 0,       /* uint32_t */
    THRONG_FIELD_SPECIES = 1,  /* uint32_t */
    THRONG_FIELD_STATE = 2,    /* uint32_t: THRONG_STATE_... bits */
    THRONG_FIELD_POSITION = 3, /* throng_vec3: a walker's feet, or a swimmer's centre */
    THRONG_FIELD_VELOCITY = 4, /* throng_vec3 */
    THRONG_FIELD_HEADING = 5,  /* throng_vec3: unit length; kept while the agent stands still */
    /* throng_vec3: between the last two ticks, by the time that throng_advance() has left over. An agent that
     * has just come, been put somewhere or crossed a wrapping edge does not sweep across the arena. */
    THRONG_FIELD_DRAWN_POSITION = 6,
    THRONG_FIELD_DRAWN_HEADING = 7
};

/* Writes one field of every agent, in the order of their ids. `stride` is the bytes from one agent's value to
 * the next, or 0 if they are packed; the bytes between are left alone, and no alignment is needed. `capacity`
 * counts agents. `count` may be NULL. */
THRONG_API throng_result throng_read(throng_world* world, uint32_t field, void* values, uint32_t stride,
                                     uint32_t capacity, uint32_t* count);

typedef struct throng_agent {
    uint32_t id;
    uint32_t species;
    uint32_t state;
    throng_vec3 position;
    throng_vec3 velocity;
    throng_vec3 heading;
} throng_agent;

THRONG_API throng_result throng_get_agent(throng_world* world, uint32_t id, throng_agent* agent);

/* The ids, ascending, of the agents whose positions are within `radius` of `centre`, through walls and across
 * wrapping edges too. */
THRONG_API throng_result throng_find_within(throng_world* world, const throng_vec3* centre, float radius,
                                            uint32_t* ids, uint32_t capacity, uint32_t* count);

typedef struct throng_hit {
    uint32_t id; /* THRONG_NO_AGENT for a miss, which is no error */
    float distance;
    throng_vec3 point;
} throng_hit;

/* The first body along a ray, unless an obstacle or the ground comes before it. A walker is an upright
 * cylinder, and a swimmer a ball. `direction` has any length but 0. `max_distance` may be INFINITY. */
THRONG_API throng_result throng_cast_ray(throng_world* world, const throng_vec3* origin,
                                         const throng_vec3* direction, float max_distance, throng_hit* hit);

enum {
    THRONG_EVENT_SPAWNED = 1,
    THRONG_EVENT_BEGAN_CHASING = 2,
    THRONG_EVENT_REACHED_PLAYER = 3, /* once in an agent's life */
    THRONG_EVENT_REMOVED = 4
};

typedef struct throng_event {
    uint64_t tick; /* the first at which it was so */
    uint32_t kind; /* THRONG_EVENT_... */
    uint32_t id;
    uint32_t species;
    throng_vec3 position;
} throng_event;

/* The events of the latest throng_step() or throng_advance(), oldest first. They start with those who came or
 * went since the one before it, so the first reports everybody as spawned. Read them after each, and none is
 * missed or seen twice. */
THRONG_API throng_result throng_read_events(throng_world* world, throng_event* events, uint32_t capacity,
                                            uint32_t* count);

/* ---- Changing agents ---- */

/* Both bring agents with consecutive ids from *first_id, and set *placed to their number, which is less than
 * `count` if there is too little room. `first_id` and `placed` may be NULL. */

/* At these positions, or the nearest free ones. `velocities` may be NULL. */
THRONG_API throng_result throng_spawn_at(throng_world* world, uint32_t species, uint32_t count,
                                         const throng_vec3* positions, const throng_vec3* velocities,
                                         uint32_t* first_id, uint32_t* placed);

/* At free places within a polygon, whose corners' heights are ignored. With no corners, anywhere in the
 * arena. */
THRONG_API throng_result throng_spawn_within(throng_world* world, uint32_t species, uint32_t count,
                                             const throng_vec3* corners, uint32_t corner_count,
                                             uint32_t* first_id, uint32_t* placed);

/* Removes all of them, or none if an id is stale. */
THRONG_API throng_result throng_remove_agents(throng_world* world, const uint32_t* ids, uint32_t count);

/* A position within a solid becomes the nearest free one. A walker is lifted onto the ground, or falls to it.
 */
THRONG_API throng_result throng_set_agent_position(throng_world* world, uint32_t id,
                                                   const throng_vec3* position);

/* The same for many. A call costs a sort of all agents, however many it moves. */
THRONG_API throng_result throng_set_agent_positions(throng_world* world, const uint32_t* ids,
                                                    const throng_vec3* positions, uint32_t count);

/* A walker takes the level part, which its top speed limits from the next tick. A swimmer takes the
 * direction, and keeps its speed. A frozen agent stays at rest. */
THRONG_API throng_result throng_set_agent_velocity(throng_world* world, uint32_t id,
                                                   const throng_vec3* velocity);

/* A frozen agent stays where it is, at rest. Others still notice it and bump into it. 0 sets it free. */
THRONG_API throng_result throng_freeze_agent(throng_world* world, uint32_t id, uint32_t frozen);

/* ---- The player and the target ---- */

/* Puts the player's feet here, or at the nearest free place: call it each frame with your own character's
 * position. The player leaves its route, and leaves scent as if it had walked there, unless that is over 20 m
 * away. A world without a player gains one, and NULL removes it. */
THRONG_API throng_result throng_set_player(throng_world* world, const throng_vec3* position);

/* Lets the runtime walk the player, against its walls and slopes, until the next such call: at full speed for
 * a level direction of length 1 or more, whatever the units, and not at all for 0. NULL gives it back to its
 * route. */
THRONG_API throng_result throng_drive_player(throng_world* world, const throng_vec3* direction);

typedef struct throng_player {
    throng_vec3 position;
    throng_vec3 drawn_position;
    throng_vec3 velocity; /* of the runtime's own walking, so not of throng_set_player() */
    throng_vec3 heading;
    uint32_t reached; /* how many agents have reached it so far */
} throng_player;

THRONG_API throng_result throng_get_player(throng_world* world, throng_player* player);

/* What fish swim to. NULL removes it. */
THRONG_API throng_result throng_set_target(throng_world* world, const throng_vec3* target);

/* ---- Species and parameters ---- */

typedef struct throng_species {
    float radius;
    float height;   /* of a walker, from its feet; a swimmer's is twice its radius */
    uint32_t swims; /* 0 or 1 */
} throng_species;

/* Species are numbered from 0, in the scenario's order. */
THRONG_API throng_result throng_find_species(throng_world* world, const char* name, uint32_t* species);
THRONG_API throng_result throng_get_species(throng_world* world, uint32_t species, throng_species* details);

/* *size counts bytes, with the final zero. */
THRONG_API throng_result throng_get_species_name(throng_world* world, uint32_t species, char* name,
                                                 uint32_t capacity, uint32_t* size);

/* Adds a species, with no agents yet, that behaves as the preset says. `species` may be NULL. */
THRONG_API throng_result throng_add_species(throng_world* world, const char* name, const char* preset,
                                            uint32_t size, uint32_t* species);

/* Gives a species every parameter of a preset of the same model. */
THRONG_API throng_result throng_apply_preset(throng_world* world, uint32_t species, const char* preset,
                                             uint32_t size);

/* A path is as for `throng run --set`: "zombie.cohesion", "player.speed" or "update_budget". `throng
 * parameters` lists the keys, with their units. A switch is 0 or 1, and a choice is its place in the list,
 * from 0. */
THRONG_API throng_result throng_set_parameter(throng_world* world, const char* path, double value);
THRONG_API throng_result throng_get_parameter(throng_world* world, const char* path, double* value);

/* How many agents are steered in a tick; 0 for all. Everyone still moves. */
THRONG_API throng_result throng_set_budget(throng_world* world, uint32_t agents_per_tick);

/* ---- The level ---- */

/* An upright prism on the ground. The corners run either way round, and their heights are ignored. Agents
 * that it buries move to the nearest free place. `id` may be NULL. */
THRONG_API throng_result throng_add_obstacle(throng_world* world, const throng_vec3* corners,
                                             uint32_t corner_count, float height, uint32_t* id);

/* The scenario's own obstacles have the ids in its file, or else count from 0 in its order. */
THRONG_API throng_result throng_remove_obstacle(throng_world* world, uint32_t id);

/* Any other change that the studio can make, as a JSON list of commands: all of them, or none. */
THRONG_API throng_result throng_apply_commands(throng_world* world, const char* commands, uint32_t size);

/* ---- State and conformance ---- */

/* Covers the tick, and every agent, the player and its scent. `throng run --json` prints it as 16 hex digits.
 * It does not depend on the options. */
THRONG_API throng_result throng_get_hash(throng_world* world, uint64_t* hash);

/* Bytes that give the same future on any platform, within one model revision. They hold the scenario too. */
THRONG_API throng_result throng_save(throng_world* world, void* bytes, uint32_t capacity, uint32_t* size);

/* Replaces the world's state and keeps its options. Events start afresh, as in a new world. */
THRONG_API throng_result throng_restore(throng_world* world, const void* bytes, uint32_t size);

/* Proves that this build, on this machine, moves agents exactly as the studio did. It runs the scenario with
 * the trace's commands, and compares the trace's hashes. THRONG_ERROR_MISMATCH if one differs, if the model
 * revision does, or if any value in the scenario is not what the trace was made from. `message` says which,
 * and on success what was checked. `options` and `message` may be NULL. */
THRONG_API throng_result throng_check_trace(const char* scenario, uint32_t scenario_size, const char* trace,
                                            uint32_t trace_size, const throng_options* options, char* message,
                                            uint32_t message_size);

/* NOLINTEND(modernize-*, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
