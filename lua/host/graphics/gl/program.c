// Compiling shaders and setting their uniforms. shader/dialect.lua turns LÖVE's dialect into the GLSL that
// arrives here.
#include "host/graphics/gl/program.h"

#include "host/graphics/gl/texture.h"

#include <SDL.h>
#include <string.h>

#define PROGRAM_TYPE "graphics.Program"

enum { TEXTURE_UNITS = 16, NAME_SIZE = 256 };
enum { VIEW, PROJECTION, VIEW_PROJECTION, NORMAL, SCREEN_SIZE, POINT_SIZE, BUILTIN_COUNT };

// All that the built-in uniforms depend on.
typedef struct {
    Affine transform;
    float width, height, pixel_width, pixel_height, is_screen, point_size;
} Builtins;

struct Program {
    GLuint id;
    GLint locations[BUILTIN_COUNT];
    Builtins sent;
    GLuint textures[TEXTURE_UNITS]; // unit 0 is for the texture being drawn
    int unit_count;
};

typedef struct {
    GLenum type;
    const char *kind;
    int columns, rows;
} UniformType;

static const UniformType uniform_types[] = {{GL_FLOAT, "float", 1, 1},
                                            {GL_FLOAT_VEC2, "float", 1, 2},
                                            {GL_FLOAT_VEC3, "float", 1, 3},
                                            {GL_FLOAT_VEC4, "float", 1, 4},
                                            {GL_INT, "int", 1, 1},
                                            {GL_INT_VEC2, "int", 1, 2},
                                            {GL_INT_VEC3, "int", 1, 3},
                                            {GL_INT_VEC4, "int", 1, 4},
                                            {GL_UNSIGNED_INT, "uint", 1, 1},
                                            {GL_UNSIGNED_INT_VEC2, "uint", 1, 2},
                                            {GL_UNSIGNED_INT_VEC3, "uint", 1, 3},
                                            {GL_UNSIGNED_INT_VEC4, "uint", 1, 4},
                                            {GL_BOOL, "bool", 1, 1},
                                            {GL_BOOL_VEC2, "bool", 1, 2},
                                            {GL_BOOL_VEC3, "bool", 1, 3},
                                            {GL_BOOL_VEC4, "bool", 1, 4},
                                            {GL_FLOAT_MAT2, "matrix", 2, 2},
                                            {GL_FLOAT_MAT2x3, "matrix", 2, 3},
                                            {GL_FLOAT_MAT2x4, "matrix", 2, 4},
                                            {GL_FLOAT_MAT3x2, "matrix", 3, 2},
                                            {GL_FLOAT_MAT3, "matrix", 3, 3},
                                            {GL_FLOAT_MAT3x4, "matrix", 3, 4},
                                            {GL_FLOAT_MAT4x2, "matrix", 4, 2},
                                            {GL_FLOAT_MAT4x3, "matrix", 4, 3},
                                            {GL_FLOAT_MAT4, "matrix", 4, 4},
                                            {GL_SAMPLER_2D, "image", 1, 1}};

static const char *const attribute_names[] = {"VertexPosition", "VertexTexCoord", "VertexColor",
                                              "ConstantColor"};

static void send_matrix(GLint location, Affine m, float z_scale) {
    const float columns[16] = {m.a, m.b, 0, 0, m.c, m.d, 0, 0, 0, 0, z_scale, 0, m.tx, m.ty, 0, 1};
    glUniformMatrix4fv(location, 1, GL_FALSE, columns);
}

static void send_builtins(const GLint *locations, const Builtins *values) {
    const float z_scale = -0.1F; // z from -10 to 10 is visible
    Affine m = values->transform;
    float up = values->is_screen != 0 ? -1 : 1;
    Affine projection = {2 / values->width, 0, 0, 2 * up / values->height, -1, -up};
    send_matrix(locations[VIEW], m, 1);
    send_matrix(locations[PROJECTION], projection, z_scale);
    send_matrix(locations[VIEW_PROJECTION], affine_multiply(&projection, m), z_scale);
    float det = m.a * m.d - m.b * m.c;
    const float normal[9] = {m.d / det, -m.c / det, 0, -m.b / det, m.a / det, 0, 0, 0, 1};
    glUniformMatrix3fv(locations[NORMAL], 1, GL_FALSE, normal);
    glUniform4f(locations[SCREEN_SIZE], values->pixel_width, values->pixel_height, up,
                values->is_screen * values->pixel_height);
    glUniform1f(locations[POINT_SIZE], values->point_size * values->pixel_height / values->height);
}

void program_bind(const Renderer *renderer, const Affine *transform) {
    Program *program = renderer->program;
    const Target *target = &renderer->target;
    glUseProgram(program->id);
    for (int unit = program->unit_count - 1; unit >= 0; unit--) {
        glActiveTexture(GL_TEXTURE0 + unit);
        if (unit > 0)
            glBindTexture(GL_TEXTURE_2D,
                          program->textures[unit] ? program->textures[unit] : renderer->white_texture);
    }
    Builtins values = {*transform,
                       target->width,
                       target->height,
                       (float)target->pixel_width,
                       (float)target->pixel_height,
                       target->is_screen,
                       renderer->pen.point_size};
    if (SDL_memcmp(&values, &program->sent, sizeof values) == 0) return;
    program->sent = values;
    send_builtins(program->locations, &values);
}

int program_find_attribute(const Renderer *renderer, const char *name) {
    for (int i = 0; i < (int)SDL_arraysize(attribute_names); i++)
        if (strcmp(name, attribute_names[i]) == 0) return i;
    return renderer->program ? glGetAttribLocation(renderer->program->id, name) : -1;
}

static Program *check_program(lua_State *L, int index) {
    return luaL_checkudata(L, index, PROGRAM_TYPE);
}

GLuint check_program_id(lua_State *L, int index) {
    return check_program(L, index)->id;
}

static int finalize_program(lua_State *L) {
    Program *program = lua_touserdata(L, 1);
    Renderer *renderer = get_renderer(L);
    if (renderer->program == program) renderer->program = NULL;
    if (SDL_GL_GetCurrentContext()) glDeleteProgram(program->id);
    program->id = 0;
    return 0;
}

// Pushes the compiler's messages, under a heading if it has any.
static bool compile(lua_State *L, GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint is_compiled = 0;
    char log[4096] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    lua_pushfstring(L, log[0] ? "%s shader:\n%s" : "", stage == GL_VERTEX_SHADER ? "vertex" : "pixel", log);
    return is_compiled;
}

static bool link_program(lua_State *L, GLuint program) {
    for (GLuint i = 0; i < SDL_arraysize(attribute_names); i++)
        glBindAttribLocation(program, i, attribute_names[i]);
    glLinkProgram(program);
    GLint is_linked = 0;
    char log[4096] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    lua_pushstring(L, log);
    return is_linked;
}

// (vertex source, pixel source) -> program or nil, the driver's messages
static int new_program(lua_State *L) {
    static const char *const names[BUILTIN_COUNT] = {"ViewSpaceFromLocal", "ClipSpaceFromView",
                                                     "ClipSpaceFromLocal", "ViewNormalFromLocal",
                                                     "love_ScreenSize",    "love_PointSize"};
    const char *vertex = luaL_checkstring(L, 1);
    const char *pixel = luaL_checkstring(L, 2);
    Program *program = push_handle(L, sizeof(Program), PROGRAM_TYPE, finalize_program);
    int handle = lua_gettop(L);
    program->id = glCreateProgram();
    program->unit_count = 1;
    bool is_good = compile(L, program->id, GL_VERTEX_SHADER, vertex) &&
                   compile(L, program->id, GL_FRAGMENT_SHADER, pixel) && link_program(L, program->id);
    lua_concat(L, lua_gettop(L) - handle);
    for (int i = 0; is_good && i < BUILTIN_COUNT; i++)
        program->locations[i] = glGetUniformLocation(program->id, names[i]);
    if (is_good) return 2;
    lua_pushnil(L);
    lua_insert(L, -2);
    return 2;
}

// (source) -> program; nothing if the driver has no compute shaders, or refuses this one
static int new_compute_program(lua_State *L) {
    const char *source = luaL_checkstring(L, 1);
    if (!GLAD_GL_VERSION_4_3) return 0;
    Program *program = push_handle(L, sizeof(Program), PROGRAM_TYPE, finalize_program);
    int handle = lua_gettop(L);
    program->id = glCreateProgram();
    bool is_good = compile(L, program->id, GL_COMPUTE_SHADER, source) && link_program(L, program->id);
    lua_settop(L, handle);
    return is_good;
}

static const UniformType *find_uniform_type(GLenum type) {
    for (size_t i = 0; i < SDL_arraysize(uniform_types); i++)
        if (uniform_types[i].type == type) return &uniform_types[i];
    static const UniformType unsupported = {0, "unsupported", 1, 1};
    return &unsupported;
}

// (program, index from 0) -> name, location, array length, GL type, kind, columns, rows; nothing past the
// last
static int get_uniform(lua_State *L) {
    GLuint id = check_program(L, 1)->id;
    int index = check_int(L, 2);
    GLint total = 0;
    glGetProgramiv(id, GL_ACTIVE_UNIFORMS, &total);
    if (index < 0 || index >= total) return 0;
    char name[NAME_SIZE] = "";
    GLint length = 0;
    GLenum gl_type = 0;
    glGetActiveUniform(id, index, sizeof name, NULL, &length, &gl_type, name);
    const UniformType *type = find_uniform_type(gl_type);
    lua_pushstring(L, name);
    lua_pushinteger(L, glGetUniformLocation(id, name));
    lua_pushinteger(L, length);
    lua_pushinteger(L, gl_type);
    lua_pushstring(L, type->kind);
    lua_pushinteger(L, type->columns);
    lua_pushinteger(L, type->rows);
    return 7;
}

static Program *edit_program(lua_State *L) {
    Program *program = check_program(L, 1);
    if (get_renderer(L)->program == program) renderer_flush(get_renderer(L));
    return program;
}

static void send_floats(const UniformType *type, GLint location, int count, const float *values) {
    const PFNGLUNIFORM1FVPROC vectors[4] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    const PFNGLUNIFORMMATRIX2FVPROC matrices[3][3] = {
        {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
        {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
        {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv}};
    if (type->columns == 1)
        vectors[type->rows - 1](location, count, values);
    else
        matrices[type->columns - 2][type->rows - 2](location, count, GL_FALSE, values);
}

// (program, location, GL type, array length, flat list of numbers with matrices column by column)
static int send_uniform(lua_State *L) {
    const PFNGLUNIFORM1IVPROC send_ints[4] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    const PFNGLUNIFORM1UIVPROC send_uints[4] = {glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
    GLint location = check_int(L, 2);
    const UniformType *type = find_uniform_type(check_int(L, 3));
    int count = SDL_clamp(check_int(L, 4), 0, 1 << 16);
    luaL_checktype(L, 5, LUA_TTABLE);
    bool is_float = type->columns > 1 || strcmp(type->kind, "float") == 0;
    int total = count * type->columns * type->rows;
    void *values = renderer_scratch(L, total * sizeof(float));
    for (int i = 0; i < total; i++) {
        double value = check_item(L, 5, i + 1);
        if (is_float)
            ((float *)values)[i] = (float)value;
        else
            ((GLuint *)values)[i] = (GLuint)(value > -1e15 && value < 1e15 ? (int64_t)value : 0);
    }
    glUseProgram(edit_program(L)->id);
    if (is_float)
        send_floats(type, location, count, values);
    else if (strcmp(type->kind, "uint") == 0)
        send_uints[type->rows - 1](location, count, values);
    else
        send_ints[type->rows - 1](location, count, values);
    return 0;
}

// (program, unit, texture or nil for white). The caller keeps the texture alive.
static int set_program_texture(lua_State *L) {
    Program *program = edit_program(L);
    int unit = check_int(L, 2);
    if (unit < 1 || unit >= TEXTURE_UNITS)
        return raise_error(L, "A shader can read at most %d images besides the one drawn", TEXTURE_UNITS - 1);
    program->textures[unit] = opt_texture_id(L, 3);
    program->unit_count = SDL_max(program->unit_count, unit + 1);
    return 0;
}

// (program). The caller keeps it alive.
static int set_program(lua_State *L) {
    Renderer *renderer = get_renderer(L);
    Program *program = check_program(L, 1);
    renderer_flush(renderer);
    renderer->program = program;
    return 0;
}

const luaL_Reg program_functions[] = {{"newProgram", new_program},
                                      {"getUniform", get_uniform},
                                      {"sendUniform", send_uniform},
                                      {"setProgramTexture", set_program_texture},
                                      {"setProgram", set_program},
                                      {"newComputeProgram", new_compute_program},
                                      {0}};
