game_table += {
  'logicon': ['placing', files('drop.c', 'solver.c')],
  'connect-four': ['placing', files('drop.c', 'solver.c')],
}
