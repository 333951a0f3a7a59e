library_sources += files(
  'colour_symmetry.c',
  'design.c',
  'gradient.c',
  'model.c',
  'replay.c',
  'rounds.c',
  'self_play.c',
  'trainer.c',
  'tuples.c',
)
