library_sources += files(
  'batch.c',
  'forest.c',
  'observer.c',
  'planes.c',
  'root.c',
  'sample.c',
  'simulation.c',
  'slot.c',
  'spaces.c',
  'step.c',
  'tree_search.c',
)
subdir('train')
