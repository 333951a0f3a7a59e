game_table += {
  'cellular-automata': ['taking', files('automata.c')],
  'crumbs': ['taking', files('crumbs.c')],
  'one-two': ['placing', files('strips.c')],
  'nim-cross': ['placing', files('strips.c')],
  'margi-nim': ['taking', files('strips.c')],
  'tac-tix': ['taking', files('strips.c')],
  'turn-the-page': ['taking', files('turn_the_page.c')],
}
