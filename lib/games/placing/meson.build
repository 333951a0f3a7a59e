game_table += {
  'avoid-squares': ['placing', files('avoidance.c')],
  'triplet': ['placing', files('avoidance.c')],
  'first-pentomino': ['placing', files('avoidance.c')],
  'land-grab': ['placing', files('land_grab.c')],
  'marginal': ['placing', files('marginal.c')],
  'network': ['placing', files('network.c')],
}
