#include "views/learn/scenes.h"

#include "views/lab/board.h"
#include "views/lab/story.h"
#include "views/learn/parts.h"

#define MOST_BEATS 5

/* A question, the step that answers it, and what to make of that. */
struct beat {
    const char *question;
    enum action action;
    const char *keys; /* or NULL, to turn the bits into counters */
    const char *moral;
    const char *deleted_first; /* or NULL */
};

struct scene {
    const char *opening;
    struct setup setup;
    bool worked; /* each hash function's line is revealed on its own */
    struct beat beats[MOST_BEATS];
};

#define FUNCTIONS "(3x + 2) mod 11", "x^2 mod 11"

const struct scene idea_scene = {
    .opening =
        "Call each URL a key. A " BOLD "hash" PLAIN
        " turns a key into a position that looks random, but is the same every time. To " BOLD
        "add" PLAIN " a key, set the bit at each of its hashes (●). To " BOLD "query" PLAIN
        " a key, check whether the bits at its hashes are all 1 (○). Only the bits are kept: here "
        "16, with 2 hashes.",
    .setup = { .bits = 16, .hashes = 2, .added = "cat,pig" },
    .beats = { { "Query \"owl\", which was never added. How could the filter tell?", ACTION_QUERY,
                 "owl", .moral = "Adding it would have set both bits, so a no is always right." },
               { "Query \"elk\", never added either. Must the answer be no?", ACTION_QUERY, "elk",
                 .moral = "Bits are shared, so a filter can never say yes: only maybe." } }
};

const struct scene by_hand_scene = {
    .opening =
        "Be the filter yourself, with 11 bits and whole numbers for keys. The hashes are " BOLD
        "h1 = (3x + 2) mod 11" PLAIN " and " BOLD "h2 = x^2 mod 11" PLAIN ", where mod 11 is "
        "what is left over after dividing by 11.",
    .setup = { .bits = 11, .functions = { FUNCTIONS }, .added = "4,7" },
    .worked = true,
    .beats = { { "Add 9. Which two bits does it set?", ACTION_ADD, "9", .moral = NULL },
               { "Query 2. Is the answer no, or maybe?", ACTION_QUERY, "2",
                 .moral = "One 0 is enough for a no." },
               { "Query 1. Is the answer no, or maybe?", ACTION_QUERY, "1",
                 .moral = "The more bits are set, the more often this happens." } }
};

const struct scene deleting_scene = {
    .opening = "This is the filter that you worked. To delete a key, why not clear its bits?",
    .setup = { .bits = 11, .functions = { FUNCTIONS }, .added = "4,7,9" },
    .beats = { { "Delete 4 that way. Then query 7, which is still in the set: no, or maybe?",
                 ACTION_QUERY, "7",
                 .moral = "4 and 7 shared bit 5. So a plain filter must not delete: a no could be "
                          "wrong.",
                 .deleted_first = "4" },
               { "Take the same steps with a counter in place of each bit. Is 7 found?",
                 ACTION_QUERY, NULL,
                 .moral = "Counter 5 went up to 2 and back to 1. This is a " BOLD
                          "counting filter" PLAIN "." },
               { "1 was never added, but it gets a maybe. Is it safe to delete?", ACTION_DELETE,
                 "1", .moral = "Even with counters, delete only what you added." } }
};

const struct scene two_filters_scene = {
    .opening =
        "Filters with the same size and hashes combine bit by bit, with no need of the "
        "keys. Filter A holds 4, 9 and 10. Filter B will hold 7 and 9, so only 9 is in both.",
    .setup = { .bits = 11, .functions = { FUNCTIONS }, .added = "4,9,10" },
    .beats = { { "Keep only the bits that are set in both A and B. Is that the filter of 9?",
                 ACTION_OTHER, "7,9",
                 .moral = "So no: the filter of 9, in the row \"common keys\", has two bits "
                          "fewer." } }
};

const struct scene poor_hashing_scene = {
    .opening = "The formulas assume that a hash scatters keys as if at random. This filter has one "
               "hash, and a poor one: the length of the word.",
    .setup = { .bits = 16, .functions = { "len(x)" }, .added = "ant,bee,crab,mole" },
    .beats = { { "2 of the 16 bits are set, so a random hash would pass 1 absent key in 8. Of fox, "
                 "owl, frog and wolf, how many pass?",
                 ACTION_QUERY, "fox,owl,frog,wolf",
                 .moral = "All four pass. Words of one length all crowd into one bit. Use a "
                          "well-tried hash, such as xxHash or MurmurHash." } }
};

/* How far a scene has got. */
struct cue {
    const struct beat *next; /* it has no question once all are played */
    unsigned lines;          /* of its working, that show */
};

static struct cue cue_after(const struct scene *scene, int reveals)
{
    const struct beat *beat = scene->beats;
    for (; beat->question; beat++) {
        /* An addition shows with its last hash line, and a query's answer after that. */
        const int stages =
            scene->worked ? (int)COUNT_OF(scene->setup.functions) + (beat->action == ACTION_QUERY)
                          : 1;
        if (reveals < stages)
            return (struct cue){ beat, (unsigned)reveals };
        reveals -= stages;
    }
    return (struct cue){ beat, 0 };
}

static void play(const struct beat *beat, struct exercise *exercise)
{
    if (beat->deleted_first)
        exercise_do(exercise, ACTION_DELETE, beat->deleted_first, ',', &exercise->remark);
    if (beat->keys) {
        exercise_do(exercise, beat->action, beat->keys, ',', &exercise->remark);
    } else {
        exercise->filter.counting = true;
        exercise_replay(exercise);
    }
}

void scene_stage(const struct scene *scene, int reveals, struct exercise *exercise)
{
    exercise_set_up(exercise, &scene->setup);
    for (const struct beat *beat = scene->beats; beat < cue_after(scene, reveals).next; beat++)
        play(beat, exercise);
}

static void write_outcome(struct pen *pen, const struct scene *scene, const struct beat *beat,
                          const struct small_filter *filter)
{
    story_write_latest(pen, filter, scene->worked);
    if (beat->moral)
        pen_line(pen, STYLE_GOOD, "%s", beat->moral);
}

static void write_below_board(struct pen *pen, const struct scene *scene, struct cue cue,
                              const struct small_filter *filter, bool improvised)
{
    if (improvised) {
        story_write_latest(pen, filter, true);
        pen_line(pen, STYLE_ACCENT, "Down takes your keys out, and goes back to the lesson.");
        return;
    }
    const int top = pen->row;
    if (cue.lines == 0 && cue.next > scene->beats)
        write_outcome(pen, scene, cue.next - 1, filter);
    else if (cue.lines == 0 && scene->worked)
        story_write_latest(pen, filter, true);
    if (!cue.next->question)
        return;
    pen->row += pen->row > top;
    write_question(pen, cue.next->question);
    story_write_hashes(pen, filter, cue.next->keys, cue.lines, 2);
    if (cue.lines)
        pen_line(pen, STYLE_ACCENT, "  " REVEAL_HINT);
    else if (cue.next == scene->beats)
        pen_line(pen, STYLE_ACCENT,
                 "  " REVEAL_HINT " Or try keys of your own: w adds, and c queries.");
}

void scene_write(struct page *page, const struct scene *scene, const struct exercise *exercise,
                 bool improvised)
{
    struct pen *pen = page->pen;
    const struct cue cue = cue_after(scene, page->reveals);
    page->pending = cue.next->question != NULL;
    if (!page->pending && !scene->beats[1].question) /* a lone question stays, over its answer */
        write_question(pen, scene->beats->question);
    else
        pen_line(pen, STYLE_PLAIN, "%s", scene->opening);
    pen_end(pen);
    struct pen below = pen_measuring(pen->region.canvas, pen->region.width);
    write_below_board(&below, scene, cue, &exercise->filter, improvised);
    struct pen wide = *pen;
    wide.region.width = page->width;
    board_write(&wide, &exercise->filter, page->end_row - pen->row - below.row - 1);
    pen->row = wide.row;
    pen_end(pen);
    write_below_board(pen, scene, cue, &exercise->filter, improvised);
}

void scene_print(struct pen *pen, const struct scene *scene, struct exercise *exercise)
{
    pen_line(pen, STYLE_PLAIN, "%s", scene->opening);
    pen_end(pen);
    exercise_set_up(exercise, &scene->setup);
    for (const struct beat *beat = scene->beats; beat->question; beat++) {
        write_question(pen, beat->question);
        play(beat, exercise);
        write_outcome(pen, scene, beat, &exercise->filter);
        pen_end(pen);
    }
    board_write(pen, &exercise->filter, BOARD_IN_FULL);
}
