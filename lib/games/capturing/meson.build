game_table += {
  'apit-sodo': ['capturing', files('apit_sodo.c')],
  'flank': ['capturing', files('flank.c')],
  'hexapawn': ['capturing', files('hexapawn.c')],
  'hopp-kopp': ['capturing', files('hopp_kopp.c')],
  'kono': ['capturing', files('kono.c')],
  'phalanx': ['capturing', files('phalanx.c')],
}
