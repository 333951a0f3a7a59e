library_sources += files(
  'evaluation.c',
  'probe.c',
  'solution.c',
)
