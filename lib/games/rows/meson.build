row_scoring = files('row_scoring.c', 'morpion_as_made.c')

game_table += {
  'ano-nim': ['placing', files('k_in_a_row.c')],
  'gobang': ['placing', files('k_in_a_row.c')],
  'tic-tac-toe': ['placing', files('k_in_a_row.c')],
  'toe-tac-tic': ['placing', files('k_in_a_row.c')],
  'mini-mill-1': ['placing', files('k_in_a_row.c')],
  'mini-mill-2': ['placing', files('k_in_a_row.c')],
  'mini-mill-3': ['placing', files('k_in_a_row.c')],
  'morpion': ['placing', row_scoring],
  'cumul': ['placing', row_scoring],
}
