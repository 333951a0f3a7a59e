reversi = files('endgame.c', 'lanes.c', 'messages.c', 'position.c', 'reversi.c', 'small_board.c', 'small_solver.c')
othello_weights = custom_target(
  'othello-weights',
  input: ['../embed.py', 'weights.bin'],
  output: 'weights.c',
  command: [import('python').find_installation(), '@INPUT0@', '@OUTPUT@', '@INPUT1@'],
)

game_table += {
  'reversi': ['capturing', reversi, othello_weights],
  'othello': ['capturing', reversi, othello_weights],
}
