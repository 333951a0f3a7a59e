library_sources += files('counting.c', 'perft_run.c', 'playout_run.c')
