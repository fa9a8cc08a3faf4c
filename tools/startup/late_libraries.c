// Stand-ins for the functions of libm and cJSON, which load the real library at the first call. Most runs
// call neither, and loading both takes a tenth of a small one. A function that is not listed here still
// works: its library is then loaded at the start.
#include <cJSON.h>
#include <dlfcn.h>
#include <errno.h>
#include <gnu/lib-names.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef RETROCONV_LATE_LIBRARIES

#define CJSON_SO "libcjson.so.1"
_Static_assert(CJSON_VERSION_MAJOR == 1, "CJSON_SO must name the library of this header");

static void *find(const char *library, const char *name) {
    errno = 0;
    void *handle = dlopen(library, RTLD_LAZY), *function = handle ? dlsym(handle, name) : NULL;
    if (function)
        return function;
    (void)fprintf(stderr, "retroconv: error: cannot load %s: %s\n", library,
                  errno == ENOMEM ? "out of memory" : dlerror());
    _Exit(EXIT_FAILURE);
}

// NOLINTBEGIN(bugprone-macro-parentheses): a function's name and its lists cannot take more of them
#define STAND_IN(library, result, name, parameters, call)                                                    \
    __attribute__((visibility("hidden"))) result name parameters {                                           \
        static __typeof__(name) *_Atomic real;                                                               \
        if (!real)                                                                                           \
            real = (__typeof__(name) *)find(library, #name);                                                 \
        call;                                                                                                \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define MATH_1(name) STAND_IN(LIBM_SO, double, name, (double x), return real(x))
#define MATH_2(name) STAND_IN(LIBM_SO, double, name, (double x, double y), return real(x, y))
#define JSON_1(result, name) STAND_IN(CJSON_SO, result, name, (const cJSON *item), return real(item))

// clang-format off
MATH_1(floor) MATH_1(log10) MATH_1(round) MATH_1(sqrt)
MATH_2(fmax) MATH_2(fmin) MATH_2(fmod) MATH_2(pow)
STAND_IN(LIBM_SO, double, frexp, (double x, int *exponent), return real(x, exponent))
STAND_IN(LIBM_SO, double, modf, (double x, double *iptr), return real(x, iptr))

JSON_1(cJSON_bool, cJSON_IsArray)  JSON_1(cJSON_bool, cJSON_IsBool)   JSON_1(cJSON_bool, cJSON_IsNull)
JSON_1(cJSON_bool, cJSON_IsNumber) JSON_1(cJSON_bool, cJSON_IsObject) JSON_1(cJSON_bool, cJSON_IsString)
JSON_1(cJSON_bool, cJSON_IsTrue)   JSON_1(int, cJSON_GetArraySize)    JSON_1(double, cJSON_GetNumberValue)
JSON_1(char *, cJSON_GetStringValue)
STAND_IN(CJSON_SO, void, cJSON_Delete, (cJSON *item), real(item))
STAND_IN(CJSON_SO, cJSON *, cJSON_GetArrayItem, (const cJSON *array, int index), return real(array, index))
STAND_IN(CJSON_SO, cJSON *, cJSON_GetObjectItemCaseSensitive, (const cJSON *object, const char *string),
         return real(object, string))
STAND_IN(CJSON_SO, cJSON *, cJSON_ParseWithLengthOpts,
         (const char *value, size_t buffer_length, const char **return_parse_end, cJSON_bool require_null_terminated),
         return real(value, buffer_length, return_parse_end, require_null_terminated))
// clang-format on

#endif
