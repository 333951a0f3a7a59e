library_sources += files(
  'limits.c',
  'proved.c',
  'table.c',
  'threads.c',
)
