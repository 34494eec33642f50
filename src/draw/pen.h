/* Text that flows down a region and wraps between words. */
#ifndef DRAW_PEN_H
#define DRAW_PEN_H

#include "draw/canvas.h"
#include "text/format.h"

/* These start and end a strong stretch of text.  Users' text is escaped, so it never holds them. */
#define BOLD "\1"
#define PLAIN "\2"

/* Rows outside the region are counted but not drawn: start above it to scroll. */
struct pen {
    struct region region;
    int row, column;
    int indent;      /* where wrapped lines start */
    bool long_lines; /* code may run on past the region, as it can in a file */
};

struct pen pen_on(struct region region);

/* A pen that draws nothing; its row is then the height that the text needs. */
struct pen pen_measuring(struct canvas *canvas, int width);

/* These continue the present line. */
void pen_write(struct pen *pen, enum style style, const char *text);
PRINTF_LIKE(3) void pen_add(struct pen *pen, enum style style, const char *format, ...);

/* Ends the present line, or leaves a blank one. */
void pen_end(struct pen *pen);

/* Writes, then ends the line. */
PRINTF_LIKE(3) void pen_line(struct pen *pen, enum style style, const char *format, ...);

/* Lines to paste.  They wrap only at spaces, where every language here allows it. */
void pen_code(struct pen *pen, enum style style, const char *code);

/* Starts a paragraph that hangs `indent` columns in, beside a label. */
void pen_label(struct pen *pen, enum style style, const char *label, int indent);

/* If the text ran past the bottom, ends the last row with `hint`, in place of whole words. */
void pen_mark_overflow(const struct pen *pen, const char *hint);

#endif
