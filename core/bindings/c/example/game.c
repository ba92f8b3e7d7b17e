/* game [DATA_FOLDER]
 *
 * Ten seconds of a game with no window. The hero walks in a square and shoots whoever comes near. */
#include "data_file.h"

#include <throng.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { frames_per_second = 50, seconds = 10, map_columns = 72, map_rows = 20 };

/* The game's own record of an agent. The runtime writes straight into an array of these. */
typedef struct monster {
    uint32_t state;
    throng_vec3 position;
} monster;

typedef struct game {
    throng_world* world;
    throng_status status;
    throng_player hero;
    monster* monsters;
    uint32_t monster_room;
    throng_event* events;
    uint32_t event_room;
    uint32_t alerted;
    uint32_t shot;
} game;

static void require(const game* g, throng_result result) {
    if (result != THRONG_OK) {
        fprintf(stderr, "%s: %s\n", throng_result_text(result), throng_message(g->world));
        exit(1);
    }
}

/* Here the runtime walks the hero. A game with a character of its own calls throng_set_player() instead. */
static void walk(game* g, int frame) {
    static const throng_vec3 ways[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
    require(g, throng_drive_player(g->world, &ways[frame / frames_per_second % 4]));
}

static void read_world(game* g) {
    require(g, throng_get_status(g->world, &g->status));
    require(g, throng_get_player(g->world, &g->hero));
    if (g->monster_room <= g->status.agent_count) {
        g->monster_room = 2 * g->status.agent_count + 1;
        g->monsters = resized(g->monsters, g->monster_room * sizeof(monster));
    }
    require(g, throng_read(g->world, THRONG_FIELD_DRAWN_POSITION, &g->monsters->position, sizeof(monster),
                           g->monster_room, NULL));
    require(g, throng_read(g->world, THRONG_FIELD_STATE, &g->monsters->state, sizeof(monster),
                           g->monster_room, NULL));
}

static void hear_events(game* g) {
    uint32_t count = 0;
    while (throng_read_events(g->world, g->events, g->event_room, &count) == THRONG_ERROR_SHORT_BUFFER) {
        g->event_room = 2 * count;
        g->events = resized(g->events, g->event_room * sizeof(throng_event));
    }
    for (uint32_t i = 0; i < count; ++i) {
        g->alerted += g->events[i].kind == THRONG_EVENT_BEGAN_CHASING;
    }
}

static void shoot_ahead(game* g) {
    const throng_vec3 gun = {g->hero.position.x, g->hero.position.y, g->hero.position.z + 1};
    throng_hit hit;
    require(g, throng_cast_ray(g->world, &gun, &g->hero.heading, 30, &hit));
    if (hit.id != THRONG_NO_AGENT) {
        require(g, throng_remove_agents(g->world, &hit.id, 1));
        ++g->shot;
    }
}

static void mark(char map[map_rows][map_columns], const throng_status* status, throng_vec3 at, char sign) {
    const float column = (at.x - status->min.x) / (status->max.x - status->min.x) * map_columns;
    const float row = (status->max.y - at.y) / (status->max.y - status->min.y) * map_rows;
    if (column >= 0 && column < map_columns && row >= 0 && row < map_rows) {
        map[(int)row][(int)column] = sign;
    }
}

static void draw(const game* g) {
    char map[map_rows][map_columns];
    memset(map, ' ', sizeof map);
    for (uint32_t i = 0; i < g->status.agent_count; ++i) {
        mark(map, &g->status, g->monsters[i].position,
             g->monsters[i].state & THRONG_STATE_CHASING ? '!' : '.');
    }
    mark(map, &g->status, g->hero.drawn_position, '@');
    for (int row = 0; row < map_rows; ++row) {
        printf("|%.*s|\n", map_columns, map[row]);
    }
    printf("%.1f s: %u agents, %u began a chase, %u reached the hero, %u shot\n\n", g->status.time,
           (unsigned)g->status.agent_count, (unsigned)g->alerted, (unsigned)g->hero.reached,
           (unsigned)g->shot);
}

int main(int argc, char** argv) {
    const data_file scenario = read_data_file(argc > 1 ? argv[1] : "data", "scenario.json");
    throng_options options = THRONG_DEFAULT_OPTIONS;
    options.axes = THRONG_AXES_STUDIO; /* or your engine's */
    game g = {0};
    char message[THRONG_MESSAGE_SIZE];
    const throng_result result =
        throng_create(scenario.bytes, scenario.size, &options, &g.world, message, sizeof message);
    free(scenario.bytes);
    if (result != THRONG_OK) {
        fprintf(stderr, "scenario.json: %s\n", message);
        return 1;
    }

    require(&g, throng_get_status(g.world, &g.status));
    if (!g.status.has_player) {
        const throng_vec3 min = g.status.min;
        const throng_vec3 middle = {(min.x + g.status.max.x) / 2, (min.y + g.status.max.y) / 2, min.z};
        require(&g, throng_set_player(g.world, &middle));
    }

    for (int frame = 1; frame <= seconds * frames_per_second; ++frame) {
        walk(&g, frame);
        require(&g,
                throng_advance(g.world, 1.0 / frames_per_second)); /* the frame's real time, in a real game */
        hear_events(&g);
        read_world(&g);
        if (frame % (5 * frames_per_second) == 0) {
            draw(&g);
        }
        if (frame % 10 == 0) {
            shoot_ahead(&g);
        }
    }

    throng_destroy(g.world);
    free(g.events);
    free(g.monsters);
    return 0;
}
