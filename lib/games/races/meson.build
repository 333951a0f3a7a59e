halma = files('halma_camps.c', 'halma_paths.c', 'halma_setup.c')
halma_sizes = halma + files('halma_64.c', 'halma_128.c', 'halma_256.c', 'halma_games.c')

game_table += {
  'clenci': ['races', files('clenci.c')],
  'crossing': ['races', files('crossing.c')],
  'halma-six': ['races', halma_sizes],
  'star-halma': ['races', halma_sizes],
  'square-halma': ['races', halma_sizes],
  'mirror-halma': ['races', halma_sizes],
  'platonic-halma': ['races', halma + files('platonic.c', 'platonic_chains.c', 'platonic_notation.c')],
  'pyramid': ['races', halma + files('pyramid.c')],
  'forward-halma': ['races', halma + files('pyramid.c')],
  'ricochet': ['races', files('ricochet.c')],
}
