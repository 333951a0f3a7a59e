library_sources += files('generic.c', 'perft.c', 'playouts.c', 'prove.c')
