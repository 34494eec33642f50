/* The pages that are played out on the Lab's small filter. */
#ifndef VIEWS_LEARN_SCENES_H
#define VIEWS_LEARN_SCENES_H

#include "views/learn/pages.h"

extern const struct scene idea_scene, by_hand_scene, deleting_scene, two_filters_scene,
    poor_hashing_scene;

/* Brings the exercise to where the scene is after that many answers. */
void scene_stage(const struct scene *scene, int reveals, struct exercise *exercise);

/* The scene as it was staged; or if `improvised`, as the user's own keys have left it. */
void scene_write(struct page *page, const struct scene *scene, const struct exercise *exercise,
                 bool improvised);

/* All of it, for which it stages the exercise. */
void scene_print(struct pen *pen, const struct scene *scene, struct exercise *exercise);

#endif
