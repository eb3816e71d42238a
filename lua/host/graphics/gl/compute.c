// The GPU as a device for chain fields: their arrays as storage buffers, and shaders/chain_field_step.glsl.
#include "binding/chain_field.h"
#include "host/graphics/gl/program.h"
#include "host/graphics/gl/texture.h"
#include "simulate/field/field.h"

#include <SDL.h>

// These are as in the shader.
enum { GROUP_SIZE = 64 };
enum { CHAINS, BEADS, GRIPS, MIRROR_COUNT };
enum { JOB_LOCATION, COUNT_LOCATION, NUMBERS_LOCATION };
typedef enum { JOB_STEP, JOB_CUT, JOB_POSE } Job;
_Static_assert(sizeof(FieldStep) == 90 * sizeof(float), "the shader's `numbers` must hold a FieldStep");

// The GPU's copy of an array that only grows.
typedef struct {
    GLuint id;
    GLsizeiptr filled, capacity;
} Mirror;

typedef struct {
    GLuint program;
    Mirror mirrors[MIRROR_COUNT];
} Residence;

// What the GPU holds may be newer than the array, so it moves from buffer to buffer.
static bool grow(Mirror *mirror, GLsizeiptr capacity) {
    GLuint id = 0;
    glGetError();
    glGenBuffers(1, &id);
    glBindBuffer(GL_COPY_WRITE_BUFFER, id);
    glBufferData(GL_COPY_WRITE_BUFFER, capacity, NULL, GL_DYNAMIC_COPY);
    if (glGetError() != GL_NO_ERROR) {
        glDeleteBuffers(1, &id);
        return false;
    }
    glBindBuffer(GL_COPY_READ_BUFFER, mirror->id);
    if (mirror->filled > 0)
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, mirror->filled);
    glDeleteBuffers(1, &mirror->id);
    *mirror = (Mirror){id, mirror->filled, capacity};
    return true;
}

static void upload(const void *items, GLsizeiptr from, GLsizeiptr to) {
    if (from < to) glBufferSubData(GL_SHADER_STORAGE_BUFFER, from, to - from, (const char *)items + from);
}

// Binds a mirror, with whatever has been added to its array.
static bool bind_mirror(Residence *residence, GLuint which, const void *items, size_t bytes) {
    Mirror *mirror = &residence->mirrors[which];
    GLsizeiptr size = (GLsizeiptr)bytes;
    if (size > mirror->capacity && !grow(mirror, SDL_max(size, mirror->capacity * 3 / 2))) return false;
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, which, mirror->id);
    upload(items, mirror->filled, size);
    mirror->filled = size;
    return true;
}

static bool run(ChainField *field, Job job, const float *numbers, GLsizei count) {
    Residence *residence = field->device_state;
    if (field->chains.count == 0 || !SDL_GL_GetCurrentContext()) return true;
    if (!bind_mirror(residence, CHAINS, field->chains.items, field->chains.count * sizeof(FieldChain)) ||
        !bind_mirror(residence, BEADS, field->beads.items, field->beads.count * sizeof(FieldBead)) ||
        !bind_mirror(residence, GRIPS, field->grips.items, field->grips.count * sizeof(FieldGrip)))
        return false;
    const GLsizeiptr grip_size = sizeof(FieldGrip);
    upload(field->grips.items, field->edited_from * grip_size, field->edited_to * grip_size);
    field->edited_to = 0;

    glUseProgram(residence->program);
    glUniform1i(JOB_LOCATION, (GLint)job);
    glUniform1ui(COUNT_LOCATION, field->chains.count);
    if (count > 0) glUniform1fv(NUMBERS_LOCATION, count, numbers);
    glDispatchCompute((field->chains.count + GROUP_SIZE - 1) / GROUP_SIZE, 1, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
                    GL_TEXTURE_FETCH_BARRIER_BIT);
    return true;
}

static bool step_beads(ChainField *field, const FieldStep *step) {
    return run(field, JOB_STEP, (const float *)step, sizeof *step / sizeof(float));
}

static bool cut_links(ChainField *field, const float blade[4]) {
    return run(field, JOB_CUT, blade, 4);
}

// The one read-back. Beads that the GPU has not seen yet are up to date as they are.
static void fetch_beads(ChainField *field, uint32_t first, uint32_t count) {
    const Mirror *mirror = &((const Residence *)field->device_state)->mirrors[BEADS];
    const GLsizeiptr bead_size = sizeof(FieldBead);
    GLsizeiptr size = SDL_min(count * bead_size, mirror->filled - first * bead_size);
    if (size <= 0 || !SDL_GL_GetCurrentContext()) return;
    glBindBuffer(GL_COPY_READ_BUFFER, mirror->id);
    glGetBufferSubData(GL_COPY_READ_BUFFER, first * bead_size, size, field->beads.items + first);
}

static void release(ChainField *field) {
    Residence *residence = field->device_state;
    for (int i = 0; i < MIRROR_COUNT && SDL_GL_GetCurrentContext(); i++)
        glDeleteBuffers(1, &residence->mirrors[i].id);
    lr_free(&field->memory, residence, sizeof *residence);
}

static const FieldDevice gpu = {step_beads, cut_links, fetch_beads, release};

// (field, compute program). The caller keeps the program alive.
static int adopt_field(lua_State *L) {
    ChainField *field = bind_chain_field(L);
    GLuint program = check_program_id(L, 2);
    Residence *residence = field->device ? NULL : lr_allocate(&field->memory, sizeof *residence);
    if (!residence) return 0;
    residence->program = program;
    field->device = &gpu;
    field->device_state = residence;
    return 0;
}

// (field, rgba32f texture): what lr_field_pose writes, without leaving the GPU
static int pose_field(lua_State *L) {
    ChainField *field = bind_chain_field(L);
    const Texture *texture = check_texture(L, 2);
    if (field->device != &gpu) return 0;
    glBindImageTexture(0, texture->id, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA32F);
    bool has_run = run(field, JOB_POSE, NULL, 0);
    glBindImageTexture(0, 0, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA32F);
    return has_run ? 0 : raise_error(L, "The graphics driver has no room for this ChainField");
}

const luaL_Reg compute_functions[] = {{"adoptField", adopt_field}, {"poseField", pose_field}, {0}};
