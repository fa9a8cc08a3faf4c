// Gives the arrays grit's symbols and file names.
#include "formats/path.h"
#include "formats/writers/writers.h"
#include "tools/cli/commit.h"
#include "tools/grit/grit.h"

#include <ctype.h>

typedef struct {
    const char *part, *suffix, *raw_extension;
    GritPart flag;
    Codec codec;
    ElementType type;
    Bytes bytes;
} GritArray;

// Each byte that C does not allow becomes an underscore, a leading digit too.
static const char *grit_symbol(Job *job, const char *name) {
    char *symbol = job_format(job, "%s", name);
    for (unsigned char *c = (unsigned char *)symbol; *c; c++)
        if (*c >= 0x80 || !(c == (unsigned char *)symbol ? isalpha(*c) : isalnum(*c)))
            *c = '_';
    return symbol;
}

// Leaves in `array->bytes` what a raw file holds. Source holds whole words.
static bool add_array(Asset *asset, const char *base, GritArray *array) {
    Job *job = asset->job;
    Packed packed = {.bytes = array->bytes};
    if (array->codec != CODEC_NONE &&
        !codec_pack(job, at_file(NULL), array->part, array->codec, TARGET_GBA, array->bytes, &packed))
        return false;
    Buffer words = {.job = job};
    buffer_append(&words, packed.bytes.data, packed.bytes.size);
    buffer_fill(&words, 0, -words.size % 4);
    AssetArray *added = asset_array(asset, array->part, array->type, buffer_bytes(&words));
    added->symbol = job_format(job, "%s%s", base, array->suffix);
    added->size_symbol = NULL;
    array->bytes = array->flag == GRIT_GRAPHICS ? added->bytes : packed.bytes;
    asset_constant(asset, "", (int64_t)array->bytes.size)->symbol = job_format(job, "%sLen", added->symbol);
    return true;
}

// Without an extension that we know, -o is grit's base name and -ft gives the format.
static bool name_output(Run *run, const GritFlags *flags, const char **raw_base) {
    const char *named = run->common.output;
    *raw_base = NULL;
    if (named && (*path_extension(named) || run->common.format != UNSET))
        return true;
    named = named ? named : path_stem(run->job, run->operands.items[0]);
    *raw_base = flags->file_type == 'b' ? named : NULL;
    run->common.output = *raw_base ? NULL : job_format(run->job, "%s.%c", named, flags->file_type);
    return run_check_format(run, TARGET_GBA);
}

// C source brings its own header. Assembly and raw files get one here.
static void settle_header(Run *run, const GritFlags *flags, const Asset *asset, const char *raw_base) {
    const char *main = run->common.output;
    if (!flags->header && run->output_count > 1 && run->outputs[1].only_over_generated)
        run->outputs[1] = run->outputs[--run->output_count];
    if (!flags->header || !(raw_base || path_has_extension(main, ".s")) ||
        (main && output_is_stream(run->job, main)))
        return;
    run_output(run,
               raw_base ? job_format(run->job, "%s.h", raw_base) : path_with_extension(run->job, main, ".h"),
               write_c_declarations(asset));
    run->outputs[run->output_count - 1].only_over_generated = true;
}

static bool export_arrays(Run *run, const GritFlags *flags, const GritArrays *made, const char *raw_base) {
    int unit = flags->numbers[GRIT_UNIT];
    if (unit != GRIT_ABSENT && unit != 8 && unit != 16 && unit != 32)
        return job_usage_error(run->job, "-gu takes 8, 16 or 32");
    bool meta = made->metatiles.size > 0;
    GritArray arrays[] = {
        {"tiles", flags->bitmap ? "Bitmap" : "Tiles", "img", GRIT_GRAPHICS, flags->codecs[GRIT_GRAPHICS],
         unit == 8    ? TYPE_U8
         : unit == 16 ? TYPE_U16
                      : TYPE_U32,
         made->graphics},
        {meta ? "metatiles" : "map", meta ? "MetaTiles" : "Map", "map", GRIT_MAP, flags->codecs[GRIT_MAP],
         TYPE_U16, meta ? made->metatiles : made->map},
        {"map", "MetaMap", "meta", GRIT_MAP, CODEC_NONE, TYPE_U16, meta ? made->map : (Bytes){0}},
        {"palette", "Pal", "pal", GRIT_PALETTE, flags->codecs[GRIT_PALETTE], TYPE_U16, made->palette},
    };
    const char *name = run->common.name ? run->common.name : flags->symbol;
    const char *file = raw_base ? raw_base : run->common.output;
    if (!name)
        name = path_stem(run->job, output_is_stream(run->job, file) ? run->operands.items[0] : file);
    Asset *asset = made->asset;
    asset->array_count = asset->constant_count = 0;
    asset->builtin_types = true;
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        if (flags->wanted[arrays[i].flag] && arrays[i].bytes.size &&
            !add_array(asset, grit_symbol(run->job, name), &arrays[i]))
            return false;
    if (!asset->array_count)
        return job_usage_error(run->job, "these flags leave nothing to write");
    if (!run_emit(run, asset, TARGET_GBA))
        return false;
    settle_header(run, flags, asset, raw_base);
    for (size_t i = 0; i < COUNT_OF(arrays) && raw_base; i++)
        if (flags->wanted[arrays[i].flag] && arrays[i].bytes.size)
            run_output(run, job_format(run->job, "%s.%s.bin", raw_base, arrays[i].raw_extension),
                       arrays[i].bytes);
    return true;
}

bool grit_run(Run *run, const char *flag_file, const PictureOptions *options) {
    Bytes bytes;
    GritFlags flags;
    GritArrays arrays;
    const char *raw_base;
    if (!run->operands.count)
        string_list_add(run->job, &run->operands, path_with_extension(run->job, flag_file, ".png"));
    if (!run_expect_operands(run, 1, 1) || !run_read(run, flag_file, &bytes))
        return false;
    if (!grit_flags_read(run->job, input_title(flag_file), bytes, &flags)) {
        run->job->bad_usage = true;
        return false;
    }
    if (!name_output(run, &flags, &raw_base) || !grit_convert(run, &flags, options, &arrays) ||
        !export_arrays(run, &flags, &arrays, raw_base))
        return false;
    run_output_png(run, options->colors.preview, run->preview);
    return run_emit_part(run, arrays.asset, "tiles", options->colors.out_tiles) &&
           run_emit_part(run, arrays.asset, "map", options->tiles.out_map) &&
           run_emit_part(run, arrays.asset, "palette", options->colors.out_palette);
}
