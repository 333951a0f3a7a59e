library_sources += files('batch.c', 'observer.c', 'step.c')
