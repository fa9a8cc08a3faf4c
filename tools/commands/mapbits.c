// mapbits: what a game needs to know about each cell of a level.
#include "formats/levels/maze_text.h"
#include "formats/levels/rule_text.h"
#include "libconv/core/limits.h"
#include "libconv/levels/checks.h"
#include "libconv/levels/planes.h"
#include "tools/levels/options.h"

#include <string.h>

typedef struct {
    CellOptions cells;
    int width, exits, neighbours, wrap, outside;
    const char *rules, *out_map, *start, *must_reach;
    bool closed;
} Options;

#define AT(field) offsetof(Options, field)

static const Option ROWS[] = {
    {"width", OPTION_NUMBER, AT(width), "CELLS", "of a maze whose rows all end in spaces", 1,
     .most = LIMIT_MAP_SIDE},
    {"exits", OPTION_CHOICE, AT(exits), "4|8", .help = "add a byte a cell with a bit for each way out"},
    {"neighbours", OPTION_CHOICE, AT(neighbours), "4|8",
     .help = "add a byte a cell with a bit for each wall beside it"},
    {"wrap", OPTION_CHOICE, AT(wrap), "none|x|y|both", "join opposite edges, for tunnels",
     .fallback = "none"},
    {"outside", OPTION_CHOICE, AT(outside), "wall|open", "what neighbours and rules see past an edge",
     .fallback = "wall"},
    {"rules", OPTION_SOURCE, AT(rules), "FILE|LIST",
     .help = "add a tile map, chosen by rules: 'wall=16+mask, any=0'"},
    {"out-map", OPTION_OUTPUT, AT(out_map), "FILE", .help = "raw bytes of that map"},
    {"start", OPTION_TEXT, AT(start), "NAME",
     .help = "check that every point and plane can be reached from here"},
    {"must-reach", OPTION_SOURCE, AT(must_reach), "NAMES", .help = "check only these"},
    {"closed", OPTION_FLAG, AT(closed), .help = "check that each gap in the outer wall is a tunnel"},
};

static const OptionGroup GROUP = {"Mazes", ROWS, COUNT_OF(ROWS)};
static const OptionSet SETS[] = {{&GROUP, 0}, {&CELL_OPTIONS, AT(cells)}};

typedef struct {
    Run *run;
    const Options *options;
    TableLayout layout;
    Edges edges;
    Level level;
    Classes classes;
    Asset *asset;
} Work;

static bool read_level(Work *work, const char *path) {
    const Options *options = work->options;
    Legend legend;
    Bytes bytes;
    work->level = level_new(work->run->job, input_title(path));
    return run_read(work->run, path, &bytes) &&
           read_names(work->run, &options->cells, KEYS_CHARACTERS, &work->level, &work->classes, &legend) &&
           maze_read(bytes, &legend, MAX(options->width, 0), &work->level) &&
           check_classes_defined(&work->level, &work->classes);
}

static bool read_goals(const Work *work, NameSet *goals) {
    const Level *level = &work->level;
    Entries entries;
    *goals = 0;
    if (!work->options->must_reach) {
        *goals = ~work->classes.names;
        return true;
    }
    if (!open_entries(work->run, "must-reach", work->options->must_reach, &entries))
        return false;
    while (entries_next(&entries)) {
        for (const char *word; (word = entries_word(&entries));) {
            int name = level_expect_name(level, word + (*word == '@'), entries_place(&entries));
            if (name == NO_NAME)
                return false;
            *goals |= name_bit(name);
        }
    }
    return true;
}

static bool check_maze(const Work *work) {
    const char *start = work->options->start;
    MazeChecks checks = {.start = NO_NAME, .closed = work->options->closed};
    if (start) {
        checks.start = level_expect_name(&work->level, start + (*start == '@'), at_file(work->level.file));
        if (checks.start == NO_NAME || !read_goals(work, &checks.goals))
            return false;
    }
    return maze_check(&work->level, &work->edges, &checks);
}

static bool add_classes(const Work *work) {
    uint16_t *values;
    if (!work->classes.count)
        return true;
    if (!classes_of_kinds(&work->level, &work->classes, &values))
        return false;
    classes_add_constants(work->asset, &work->classes);
    classes_add_table(work->asset, &(Table){&work->level.cells, values, work->classes.bits}, &work->layout);
    return true;
}

static int ways_of(int choice) {
    return choice == UNSET ? 0 : SIDE_COUNT << choice;
}

static void add_masks(const Work *work) {
    int exits = ways_of(work->options->exits), neighbours = ways_of(work->options->neighbours);
    for (int i = 0; i < MAX(exits, neighbours); i++)
        asset_constant(work->asset, DIRECTIONS[i].name, 1 << i);
    if (exits) {
        Cells masks = exit_masks(&work->level, &work->edges, exits);
        table_add(work->asset, "exits", &(Table){&masks, NULL, 8}, &work->layout);
        job_free(work->run->job, masks.values);
    }
    if (neighbours) {
        Cells masks = neighbour_masks(&work->level, &work->edges, WALL, neighbours);
        table_add(work->asset, "neighbours", &(Table){&masks, NULL, 8}, &work->layout);
        job_free(work->run->job, masks.values);
    }
}

static bool add_tile_map(const Work *work) {
    Entries entries;
    TileRule *rules;
    size_t count;
    Cells tiles;
    if (!work->options->rules)
        return true;
    if (!open_entries(work->run, "rules", work->options->rules, &entries) ||
        !rules_read(&entries, &work->level, &rules, &count) ||
        !tiles_by_rules(&work->level, &work->edges, rules, count, &tiles))
        return false;
    // The rules decide, not the maze, so that every maze of a game has the same type.
    bool wide = work->run->common.target == TARGET_GBA;
    for (size_t i = 0; i < count; i++)
        wide |= rules[i].tile + (rules[i].add_mask ? SIDES : 0) > UINT8_MAX;
    table_add(work->asset, "map", &(Table){&tiles, NULL, wide ? 16 : 8}, &work->layout);
    return true;
}

static bool describe_level(const Work *work) {
    const Level *level = &work->level;
    if (!tables_describe(work->asset, level->file, (Size){level->cells.width, level->cells.height},
                         &work->layout))
        return false;
    planes_add_mask(work->asset, level, &work->layout);
    bool fine = planes_add_names(work->asset, level, &work->layout);
    fine &= add_classes(work);
    add_masks(work);
    fine &= add_tile_map(work);
    return check_maze(work) && fine;
}

static bool run_mapbits(Run *run, const void *values) {
    const Options *options = values;
    int target = run->common.target;
    Work work = {
        .run = run, .options = options, .layout = cell_layout(run, &options->cells, options->out_map)};
    work.edges = (Edges){options->wrap & 1, options->wrap & 2, options->outside == 1};
    if (!run_expect_operands(run, 1, 1) || !run_check_format(run, target))
        return false;
    if (options->must_reach && !options->start)
        return job_usage_error(run->job, "--must-reach needs --start");
    const char *path = run->operands.items[0];
    work.asset = run_new_asset(run, path, target == UNSET ? TARGET_NES : (Target)target);
    return read_level(&work, path) && describe_level(&work) && run_emit(run, work.asset, target) &&
           run_emit_part(run, work.asset, "map", options->out_map);
}

const Command mapbits_command = {
    .name = "mapbits",
    .summary = "turn maze text or a Tiled map into wall masks, collision classes and spawn tables",
    .operands = "MAZE.txt|MAP.tmx|MAP.json|MAP.csv|MASK.png",
    .examples =
        "# one bit a cell, 1 for a wall\n"
        "mapbits maze.txt -o maze.asm\n"
        "# with pellets, a start, tunnels and a tile for each cell\n"
        "mapbits maze.txt --legend '.=pellet, P=@player' --wrap x --exits 4 --rules tiles.txt -o maze.asm\n"
        "# from Tiled\n"
        "mapbits level.tmx --solid-layer Walls -o level.c\n",
    .option_sets = SETS,
    .option_set_count = COUNT_OF(SETS),
    .options_size = sizeof(Options),
    .makes_asset = true,
    .run = run_mapbits,
};
