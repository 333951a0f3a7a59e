library_sources += files('limits.c', 'threads.c')
