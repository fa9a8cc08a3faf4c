#include "tools/pictures/lossy.h"

const OptionGroup LOSSY_OPTIONS = {"Lossy fitting", NULL, 0};

bool lossy_convert(Run *run, const LossyOptions *options, const SceneRules *rules, const Mosaic *mosaics,
                   size_t count, Scene *scene, SceneFailure *failure, Asset *asset) {
    (void)options, (void)asset;
    return scene_convert(run->job, rules, mosaics, count, scene, failure);
}

bool lossy_bitmap(Run *run, const LossyOptions *options, Image *image, Asset *asset) {
    (void)run, (void)image, (void)asset;
    return !options->lossy;
}
