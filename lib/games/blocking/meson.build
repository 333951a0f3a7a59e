game_table += {
  'wolf-and-lambs': ['blocking', files('chase.c')],
  'fox-and-hounds': ['blocking', files('chase.c')],
  'contest-of-eight': ['blocking', files('contest.c')],
  'contest-of-four': ['blocking', files('contest.c')],
  'counteract': ['blocking', files('counteract.c')],
  'eight-on-eight': ['blocking', files('eight_on_eight.c')],
  'impasse': ['blocking', files('impasse.c')],
  'tiuc-tiuc': ['blocking', files('tiuc_tiuc.c')],
}
