game_table += {
  'peg-solitaire': ['puzzles', files('pegs.c', 'pegs_generator.c', 'pegs_setup.c')],
  'half-board-solitaire': ['puzzles', files('soldiers.c')],
  'swap-square': ['puzzles', files('swaps.c')],
  'swap-corners': ['puzzles', files('swaps.c')],
  'swap-row': ['puzzles', files('swaps.c')],
}
