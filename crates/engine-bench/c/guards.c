// The yard of src/yard.rs through the C library, as a contender of src/in_process.rs.
// Usage: guards callbacks|columns EXPORT

#define _POSIX_C_SOURCE 199309L

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "gatewright.h"

// An object is the index of its body plus 1.
typedef struct {
    GwVector position, rotation, last_known;
    float sight_range;
    bool is_crouched, exists, is_active;
} Body;

static Body *bodies;
static size_t guards, body_count, ticks;
static bool is_raid;
static uint64_t events;
static GwRuntime *runtime;
static GwInstance *brains;

// The world.

static const GwVector FAR_AWAY = {1000, 0, 0};
static const float WALLS[2][4] = {{-5, 0.75f, 5, 1.25f}, {6, 13.5f, 16, 14.5f}};
static const GwVector RAID[5] = {{19, 0, 16}, {10, 0, 9}, {2, 0, -4}, {-8, 0, 3}, {-2, 0, 6}};

static float draw(uint32_t *state) {
    *state = *state * 1664525u + 1013904223u;
    return (float)(*state >> 8) / 16777216.0f;
}

static void scatter(void) {
    static const float RANGES[3] = {10, 14, 6};
    uint32_t state = 1;
    for (size_t at = 0; at < body_count; at++) {
        Body *body = bodies + at;
        *body = (Body){.position = FAR_AWAY, .exists = true, .is_active = true};
        if (at == body_count - 1) break;
        body->position.x = 40 * draw(&state) - 20;
        body->position.z = 40 * draw(&state) - 20;
        body->rotation.y = 360 * draw(&state);
        body->sight_range = RANGES[at % 3];
    }
}

static float heading(float x, float z) { return atan2f(x, z) * 57.29578f; }

static bool walk(Body *body, GwVector to, float speed, float within, float seconds) {
    float x = to.x - body->position.x, z = to.z - body->position.z, length = sqrtf(x * x + z * z);
    float left = length - within, stride = speed * seconds;
    if (left <= 0) return true;
    float behind = (left <= stride ? within : length - stride) / length;
    body->rotation.y = heading(x, z);
    body->position.x = to.x - x * behind;
    body->position.z = to.z - z * behind;
    return left <= stride;
}

static bool turn(Body *body, GwVector to, float speed, float seconds) {
    float way = heading(to.x - body->position.x, to.z - body->position.z) - body->rotation.y;
    float left = way - 360 * floorf((way + 180) / 360), most = speed * seconds;
    body->rotation.y += left < -most ? -most : left > most ? most : left;
    return fabsf(left) <= most;
}

static void raid(Body *player) {
    size_t leg = ticks / 180;
    if (ticks == 0) player->position = RAID[0];
    else if (leg < 4) walk(player, RAID[leg + 1], 7, 0, 1.0f / 60);
    else player->position = FAR_AWAY;
    player->is_crouched = leg == 2;
}

static bool is_clear(GwVector from, GwVector to) {
    float x = to.x - from.x, z = to.z - from.z;
    for (int at = 0; at < 2; at++) {
        float left = WALLS[at][0], near = WALLS[at][1], right = WALLS[at][2], far = WALLS[at][3];
        if ((from.x < left && to.x < left) || (from.x > right && to.x > right)) continue;
        if ((from.z < near && to.z < near) || (from.z > far && to.z > far)) continue;
        float side = x * ((near + far) * 0.5f - from.z) - z * ((left + right) * 0.5f - from.x);
        if (fabsf(side) * 2 <= fabsf(x) * (far - near) + fabsf(z) * (right - left)) return false;
    }
    return true;
}

// The host.

enum { POSITION, ROTATION, LAST_KNOWN, SIGHT_RANGE, CROUCHED, WAYPOINTS, IS_CLEAR, MOVE, TURN, ID_END };

static const char *const NEEDS[ID_END] = {
    "Transform.position", "Transform.rotation", "LocalVariables.vector[Last known]",
    "LocalVariables.float[Sight range]", "LocalVariables.bool[Crouched]", "Route.waypoints",
    "Sight.is_clear[*, *]", "move", "turn",
};

static GwColumn columns[WAYPOINTS], exists_column, active_column;

static uint64_t id_of(const GwNeed *need) {
    uint64_t id = 0;
    while (id < ID_END && !gw_text_is(need->name, NEEDS[id])) id++;
    return id;
}

static bool bind_need(void *user, const GwNeed *need, uint64_t *id) {
    *id = need->kind == GW_NEED_KIND_OBJECT ? body_count : id_of(need);
    return need->kind == GW_NEED_KIND_OBJECT || *id < ID_END;
}

static const GwColumn *bind_column(void *user, const GwNeed *need) {
    return id_of(need) < WAYPOINTS ? &columns[id_of(need)] : NULL;
}

static GwColumn column(void *values, GwType type) {
    return (GwColumn){
        .first_object = 1, .values = values, .stride = sizeof(Body), .count = body_count,
        .type = type, .is_writable = true,
    };
}

static void point_columns(void) {
    columns[POSITION] = column(&bodies->position, GW_TYPE_VECTOR);
    columns[ROTATION] = column(&bodies->rotation, GW_TYPE_VECTOR);
    columns[LAST_KNOWN] = column(&bodies->last_known, GW_TYPE_VECTOR);
    columns[SIGHT_RANGE] = column(&bodies->sight_range, GW_TYPE_FLOAT);
    columns[CROUCHED] = column(&bodies->is_crouched, GW_TYPE_BOOL);
    exists_column = column(&bodies->exists, GW_TYPE_BOOL);
    active_column = column(&bodies->is_active, GW_TYPE_BOOL);
}

static void read_property(void *user, GwObject object, uint64_t property, const GwValue *keys,
                          size_t key_count, size_t index, GwValue *value) {
    if (property == IS_CLEAR) {
        const Body *from = &bodies[keys[0].as.object - 1], *to = &bodies[keys[1].as.object - 1];
        *value = gw_bool_value(is_clear(from->position, to->position));
        return;
    }
    const Body *body = &bodies[object - 1];
    switch (property) {
        case POSITION: *value = gw_vector_value(body->position); break;
        case ROTATION: *value = gw_vector_value(body->rotation); break;
        case LAST_KNOWN: *value = gw_vector_value(body->last_known); break;
        case SIGHT_RANGE: *value = gw_float_value(body->sight_range); break;
        case CROUCHED: *value = gw_bool_value(body->is_crouched); break;
        case WAYPOINTS:
            if (index < 2) *value = gw_object_value(guards + 2 * object - 1 + index);
    }
}

static int32_t length(void *user, GwObject object, uint64_t property, const GwValue *keys, size_t count) {
    return 2;
}

static bool write_property(void *user, GwObject object, uint64_t property, const GwValue *keys,
                           size_t key_count, const GwValue *value) {
    Body *body = &bodies[object - 1];
    *(property == ROTATION ? &body->rotation : &body->last_known) = value->as.vector;
    return true;
}

static bool exists(void *user, GwObject object) {
    return object <= body_count ? bodies[object - 1].exists : object == GW_WORLD;
}

static bool is_active(void *user, GwObject object) {
    return object > body_count || bodies[object - 1].is_active;
}

static GwProgress carry_out(void *user, const GwEffectCall *call, GwObject *spawned) {
    const GwValue *given = call->arguments;
    Body *body = &bodies[call->target - 1];
    bool is_done = call->effect == MOVE
        ? walk(body, given[0].as.vector, given[1].as.number, given[2].as.number, call->seconds)
        : turn(body, given[0].as.vector, given[1].as.number, call->seconds);
    return is_done ? GW_PROGRESS_DONE : GW_PROGRESS_RUNNING;
}

static void hear(void *user, const GwEvent *event) {
    events += event->kind == GW_EVENT_KIND_ENTER || event->kind == GW_EVENT_KIND_DEBUG;
}

static void hear_all(void *user, const GwEvent *first, size_t count) {
    for (size_t at = 0; at < count; at++) hear(user, first + at);
}

static GwHost host_for(bool has_columns) {
    GwHost host = {
        .size = sizeof host, .bind = bind_need, .read = read_property, .length = length, .effect = carry_out,
    };
    if (has_columns) {
        host.bind_column = bind_column;
        host.exists_column = &exists_column;
        host.active_column = &active_column;
        host.events = hear_all;
    } else {
        host.write = write_property;
        host.exists = exists;
        host.is_active = is_active;
        host.event = hear;
    }
    return host;
}

// The requests.

static void check(GwStatus status) {
    if (status == GW_STATUS_OK) return;
    fprintf(stderr, "%.*s\n", (int)gw_last_error().length, gw_last_error().bytes);
    exit(EXIT_FAILURE);
}

static void tick(void) {
    if (is_raid) raid(&bodies[body_count - 1]);
    ticks++;
    check(gw_tick(runtime, 0.016666667));
}

static void add(size_t guard) {
    check(gw_instance_new(runtime, GW_SORT_MACHINE, gw_text("Guard"), guard + 1, 0, &brains[guard]));
}

static void start(GwText export_text, const GwHost *host, size_t count) {
    check(gw_runtime_free(runtime));
    guards = count;
    body_count = 3 * guards + 1;
    ticks = events = 0;
    bodies = realloc(bodies, body_count * sizeof *bodies);
    brains = realloc(brains, guards * sizeof *brains);
    scatter();
    point_columns();
    check(gw_runtime_new(export_text, host, 1, &runtime));
    for (size_t guard = 0; guard < guards; guard++) add(guard);
    tick();
}

static void replace_guards(void) {
    for (size_t guard = 0; guard < guards; guard++) {
        check(gw_remove_object(runtime, guard + 1));
        add(guard);
    }
    tick();
}

static uint64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static uint64_t timed(size_t count, void (*work)(void)) {
    uint64_t before = now();
    while (count-- > 0) work();
    return now() - before;
}

static uint64_t checksum(void) {
    const uint64_t PRIME = 0x100000001b3;
    uint64_t sum = events;
    for (size_t guard = 0; guard < guards; guard++) {
        const Body *body = bodies + guard;
        float floats[4] = {body->position.x, body->position.z, body->rotation.y, body->last_known.x};
        uint32_t bits[4];
        GwText state;
        memcpy(bits, floats, sizeof bits);
        check(gw_machine_state(runtime, brains[guard], &state, NULL));
        for (int at = 0; at < 4; at++) sum = (sum ^ bits[at]) * PRIME;
        for (size_t at = 0; at < state.length; at++) sum = (sum ^ (uint8_t)state.bytes[at]) * PRIME;
    }
    return sum;
}

int main(int count, char **arguments) {
    static char bytes[1 << 20];
    FILE *file = count == 3 ? fopen(arguments[2], "rb") : NULL;
    if (!file) {
        fputs("usage: guards callbacks|columns EXPORT\n", stderr);
        return EXIT_FAILURE;
    }
    GwText export_text = {bytes, fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    GwHost host = host_for(!strcmp(arguments[1], "columns"));

    char word[16];
    for (size_t number; scanf("%15s %zu", word, &number) == 2;) {
        uint64_t answer = 0;
        if (!strcmp(word, "tick")) answer = timed(number, tick);
        else if (!strcmp(word, "replace")) answer = timed(number, replace_guards);
        else if (!strcmp(word, "checksum")) answer = checksum();
        else {
            is_raid = !strcmp(word, "raid");
            start(export_text, &host, number);
        }
        printf("%" PRIu64 "\n", answer);
        fflush(stdout);
    }
    return EXIT_SUCCESS;
}
