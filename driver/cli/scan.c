// shxlate scan: lists the shaders inside any files, and writes them out.
#include "frontend/scan/scan.h"
#include "backends/manifest/manifest.h"
#include "base/encoding.h"
#include "driver/cli/cli.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { NAMES_ON_A_LINE = 6, LONGEST_STEM = 160, BYTES_WORTH_A_BAR = 64 << 20, MEGABYTE = 1 << 20 };

static const char help[] = "Usage: shxlate scan FILE|DIR... [options]\n"
                           "Lists the shaders that lie at any offset in any files.\n\n"
                           "      --dump DIR          write each find into this folder\n"
                           "      --format text|json  the form of the list\n"
                           "  -q, --quiet             no progress bar and no summary\n";

typedef struct Scan {
    ScanHost host;
    Arena *arena;
    uint8_t *buffer;
    const char *dump;
    FileStatus dump_folder;
    bool json, quiet, has_bar;
    ExitStatus status;
    uint64_t total, scanned, files, finds;
    uint32_t percent;

    // Of the file that is being scanned.
    const char *path;
    int descriptor;
} Scan;

// Names come from files, and must not reach a terminal as control codes.
static char *printable(Arena *arena, const char *bytes) {
    Text text = {.arena = arena};
    add_printable(&text, decode_text(arena, arena_format(arena, " %s", bytes), strlen(bytes) + 1).start + 1);
    return text_finish(&text);
}

static void clear_bar(Scan *scan) {
    if (scan->percent) write_all(STDERR_FILENO, CLEAR_LINE, strlen(CLEAR_LINE));
    scan->percent = 0;
}

static void complain(Scan *scan, Arena *arena, const char *verb, const char *path) {
    const char *why = errno ? strerror(errno) : "it became shorter";
    clear_bar(scan);
    fprintf(stderr, "shxlate: error: cannot %s '%s': %s\n", verb, printable(arena, path), why);
    scan->status = EXIT_BAD_USE;
}

static bool read_part(ScanHost *host, uint64_t offset, uint8_t *buffer, size_t size) {
    int descriptor = ((Scan *)host)->descriptor;
    if (lseek(descriptor, (int64_t)offset, SEEK_SET) < 0) return false;
    while (size) {
        errno = 0;
        ptrdiff_t got = read(descriptor, buffer, (unsigned)size);
        if (got <= 0 && errno != EINTR) return false;
        if (got > 0) buffer += got, size -= (size_t)got;
    }
    return true;
}

static void show_progress(ScanHost *host, uint64_t bytes) {
    Scan *scan = (Scan *)host;
    scan->scanned += bytes;
    uint32_t percent =
        scan->has_bar && scan->scanned <= scan->total ? (uint32_t)(scan->scanned * 100 / scan->total) : 0;
    if (percent <= scan->percent) return;
    Arena arena = arena_like(scan->arena);
    Text line = {.arena = &arena};
    text_string(&line, CLEAR_LINE);
    add_bar(&line, percent);
    text_format(&line, " %" PRIu64 "/%" PRIu64 " MB", scan->scanned / MEGABYTE, scan->total / MEGABYTE);
    write_all(STDERR_FILENO, line.start, text_length(&line));
    scan->percent = percent;
    arena_free(&arena);
}

// The name has only letters, digits, `-` and `_` before its extension, and the file is always a new one.
static const char *dump_find(Scan *scan, Arena *arena, const Find *find) {
    const char *source = find->entry ? find->entry : path_name(scan->path);
    char *stem =
        arena_format(arena, "%s", source + (strlen(source) > LONGEST_STEM ? strlen(source) - LONGEST_STEM : 0));
    for (char *at = stem; *at; at++)
        if (!is_letter(*at) && !is_digit(*at) && (*at != '-' || at == stem)) *at = '_';
    for (uint64_t attempt = !find->entry;; attempt++) {
        const char *name = !attempt ? stem : arena_format(arena, "%s_%08" PRIx64, stem, find->offset);
        if (attempt > 1) name = arena_format(arena, "%s_%" PRIu64, name, scan->finds + attempt);
        const char *path = path_join(arena, scan->dump, arena_format(arena, "%s.%s", name, find->extension));
        int descriptor = open_to_write(path, true);
        if (descriptor < 0 && errno == EEXIST) continue;
        if (fill_file(descriptor, &(shx_file){path, find->contents.data, find->contents.size})) return path;
        complain(scan, arena, "write", path);
        if (descriptor >= 0) remove(path);
        return NULL;
    }
}

static void describe_as_json(const Scan *scan, Text *line, const Find *find, const char *dumped) {
    Arena *arena = line->arena;
    Data *record = data_object(arena), *names = data_list(arena);
    data_set(record, "file", data_string(arena, printable(arena, scan->path)));
    data_set(record, "offset", data_number(arena, (double)find->offset));
    data_set(record, "size", data_number(arena, (double)find->size));
    data_set(record, "kind", data_string(arena, find->kind));
    if (*find->stage) data_set(record, "stage", data_string(arena, find->stage));
    if (*find->version) data_set(record, "version", data_string(arena, find->version));
    if (find->entry) data_set(record, "name", data_string(arena, printable(arena, find->entry)));
    FOR_EACH (name, find->names) data_append(names, data_string(arena, printable(arena, *name)));
    data_set(record, "names", names);
    if (dumped) data_set(record, "dump", data_string(arena, printable(arena, dumped)));
    text_string(line, scan->finds ? ",\n  " : "\n  ");
    write_json(line, record, false);
}

static void describe_as_text(const Scan *scan, Text *line, const Find *find) {
    Arena *arena = line->arena;
    text_format(line, "%s  0x%08" PRIx64 "  %-6s  %-8s  %-6s  %7" PRIu64, printable(arena, scan->path), find->offset,
                find->kind, *find->stage ? find->stage : "-", *find->version ? find->version : "-", find->size);
    if (find->entry) text_format(line, "  %s%s", printable(arena, find->entry), find->names.count ? ":" : "");
    for (uint32_t i = 0; i < find->names.count && i < NAMES_ON_A_LINE; i++)
        text_format(line, "%s%s", i ? ", " : find->entry ? " " : "  ", printable(arena, find->names.items[i]));
    if (find->names.count > NAMES_ON_A_LINE) text_string(line, ", ...");
    text_char(line, '\n');
}

static void report_find(ScanHost *host, Arena *arena, const Find *find) {
    Scan *scan = (Scan *)host;
    const char *dumped = scan->dump ? dump_find(scan, arena, find) : NULL;
    Text line = {.arena = arena};
    if (scan->json)
        describe_as_json(scan, &line, find, dumped);
    else
        describe_as_text(scan, &line, find);
    clear_bar(scan);
    write_output(line.start, text_length(&line));
    scan->finds++;
}

static void scan_one(Scan *scan, Arena *arena, const char *path, uint64_t size) {
    scan->host = (ScanHost){.size = size, .read = read_part, .found = report_find, .progress = show_progress};
    scan->path = path;
    scan->descriptor = open_to_read(path);
    if (scan->descriptor < 0 || !scan_file(&scan->host, scan->buffer, scan->arena->escape))
        complain(scan, arena, "read", path);
    if (scan->descriptor >= 0) close(scan->descriptor);
    scan->files++;
    if (scan->host.compression || scan->host.skipped) clear_bar(scan);
    if (scan->host.compression)
        fprintf(stderr, "%s: warning: this is a compressed archive (%s); it must be unpacked first\n",
                printable(arena, path), scan->host.compression);
    if (scan->host.skipped)
        fprintf(stderr, "%s: warning: it has so many near misses that %" PRIu64 " places were not examined\n",
                printable(arena, path), scan->host.skipped);
}

// Without a buffer it only adds up the sizes. Links are followed only where they are named.
static void visit(Scan *scan, const char *path, bool named) {
    Arena arena = arena_like(scan->arena);
    FileStatus status = file_status(path, named);
    if (status.kind == FILE_FOLDER && (named || compare_files(&status.identity, &scan->dump_folder.identity))) {
        errno = 0;
        Strings names = list_folder(&arena, path);
        if (scan->buffer && !names.count && errno == EACCES) complain(scan, &arena, "read", path);
        FOR_EACH (name, names)
            visit(scan, arena_format(&arena, "%s%s%s", path, names_folder(path) ? "" : "/", *name), false);
    } else if (status.kind == FILE_REGULAR && !scan->buffer) {
        scan->total += status.size;
    } else if (status.kind == FILE_REGULAR) {
        scan_one(scan, &arena, path, status.size);
    } else if (named && scan->buffer) {
        if (status.kind != FILE_MISSING) errno = ESPIPE;
        complain(scan, &arena, "read", path);
    }
    arena_free(&arena);
}

static void read_options(Scan *scan, int count, char **arguments) {
    static const struct option options[] = {{"dump", required_argument, NULL, 'd'},
                                            {"format", required_argument, NULL, 'f'},
                                            {"quiet", no_argument, NULL, 'q'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    for (int letter; (letter = getopt_long(count, arguments, ":qh", options, NULL)) != -1;) {
        if (letter == 'h') exit(write_all(STDOUT_FILENO, help, strlen(help)) ? EXIT_DONE : EXIT_BAD_USE);
        if (letter == ':' || letter == '?')
            refuse_usage(letter == ':' ? "%s needs a value" : "scan has no option %s; see shxlate scan --help",
                         arguments[optind - 1]);
        if (letter == 'f' && !(scan->json = !strcmp(optarg, "json")) && strcmp(optarg, "text") != 0)
            refuse_usage("there is no format '%s'; choose text or json", optarg);
        if (letter == 'd') scan->dump = optarg;
        scan->quiet |= letter == 'q';
    }
    if (optind == count) refuse_usage("scan needs a file or a folder");
}

int run_scan(Arena *arena, int count, char **arguments) {
    Scan scan = {.arena = arena};
    read_options(&scan, count, arguments);
    if (scan.dump) {
        make_folders_of(arena, arena_format(arena, "%s/", scan.dump));
        scan.dump_folder = file_status(scan.dump, true);
        if (scan.dump_folder.kind != FILE_FOLDER) refuse_usage("cannot make the folder '%s'", scan.dump);
    }
    for (int i = optind; i < count && !scan.quiet && isatty(STDERR_FILENO); i++) visit(&scan, arguments[i], true);
    scan.has_bar = scan.total >= BYTES_WORTH_A_BAR;
    scan.buffer = arena_take(arena, SCAN_BUFFER_BYTES);
    if (scan.json) write_output("[", 1);
    for (int i = optind; i < count; i++) visit(&scan, arguments[i], true);
    clear_bar(&scan);
    if (scan.json) write_output("\n]\n", 3);
    if (!scan.quiet)
        fprintf(stderr, "%" PRIu64 " shader%s in %" PRIu64 " file%s%s\n", scan.finds, scan.finds == 1 ? "" : "s",
                scan.files, scan.files == 1 ? "" : "s",
                scan.finds ? "" : "; compressed or encrypted data must be unpacked first");
    return (int)scan.status;
}
