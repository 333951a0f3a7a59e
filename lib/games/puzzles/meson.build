game_sources += files('pegs.c', 'pegs_generator.c', 'pegs_setup.c', 'soldiers.c', 'swaps.c')
