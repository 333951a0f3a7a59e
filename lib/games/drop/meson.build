drop_sources = files(
  'drop.c', 'solver.c', 'learning_solver.c', 'proof_search.c', 'self_play.c', 'estimator.c',
)
game_table += {
  'logicon': ['placing', drop_sources],
  'connect-four': ['placing', drop_sources],
}
