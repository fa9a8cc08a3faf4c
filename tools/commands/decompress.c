// The inverse of compress.
#include "libconv/codecs/codec.h"
#include "tools/cli/run.h"

typedef struct {
    int codec;
} Options;

static const Option ROWS[] = {
    {"codec", OPTION_CHOICE, offsetof(Options, codec), CODEC_NAMES,
     .help = "the format; without it, or with best, a GBA header tells"},
};

static const OptionGroup GROUP = {"Compression", ROWS, COUNT_OF(ROWS)};
static const OptionSet SETS[] = {{&GROUP, 0}};

static bool decompress_file(Run *run, const void *values) {
    const Options *options = values;
    Packed packed = {.codec = (Codec)options->codec};
    if (!run_expect_operands(run, 1, 1) || !run_read(run, run->operands.items[0], &packed.bytes))
        return false;
    const char *file = input_title(run->operands.items[0]);
    bool guessed = options->codec == UNSET || options->codec == CODEC_BEST;
    if (guessed)
        packed.codec = codec_of_header(packed.bytes);
    // Most streams without a header start with a zero too, so a stored one must be named.
    bool known = !guessed || (packed.codec != CODEC_NONE && packed.codec != CODEC_STORED);
    Bytes data;
    if (known ? !codec_unpack(run->job, file, packed, &data)
              : !job_error(run->job, at_file(file), "this does not start with a GBA compression header"))
        return (guessed || packed.codec == CODEC_RLE) &&
               job_hint(run->job, "for NES and Game Boy data, add --codec neslib or --codec packbits");
    run_output(run, run->common.output, data);
    return true;
}

const Command decompress_command = {
    .name = "decompress",
    .summary = "unpack a file that compress, --compress or another tool made",
    .operands = "FILE",
    .examples = "# any of the GBA's formats\n"
                "retroconv decompress level.lz -o level.bin\n"
                "# the 8-bit formats have no header, so name them\n"
                "retroconv decompress --codec neslib title.rle -o title.nam\n",
    .option_sets = SETS,
    .option_set_count = COUNT_OF(SETS),
    .options_size = sizeof(Options),
    .run = decompress_file,
};
