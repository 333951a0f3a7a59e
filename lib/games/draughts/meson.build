draughts = files('fen.c', 'games.c', 'general.c', 'notation.c', 'position.c', 'setup.c')

game_table += {
  'english-draughts': ['draughts', draughts + files('english.c')],
  'diagonal-draughts': ['draughts', draughts + files('english.c')],
  'spanish-draughts': ['draughts', draughts + files('spanish.c')],
  'italian-draughts': ['draughts', draughts + files('italian.c')],
  'shaski': ['draughts', draughts],
  'turkish-draughts': ['draughts', draughts + files('turkish.c')],
  'giveaway-draughts': ['draughts', draughts + files('english.c')],
  'russian-draughts': ['draughts', draughts + files('russian.c')],
}
