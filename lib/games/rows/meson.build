game_sources += files('k_in_a_row.c', 'row_scoring.c')
