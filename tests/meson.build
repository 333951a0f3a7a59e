check_dep = dependency('check', required: get_option('tests'))
json_dep = dependency('libcjson', required: get_option('tests'))
if not check_dep.found() or not json_dep.found()
  subdir_done()
endif

# Suites that use the public headers alone, and link the shared library.
suites = [
  # core
  'core/test_board.c',
  'core/test_count.c',
  'core/test_game.c',
  'core/test_messages.c',
  'core/test_notation.c',
  'core/test_plugin.c',
  'core/test_puzzle_plugin.c',
  'core/test_start.c',
  'games/test_conformance.c',
  'games/test_reference.c',

  # draughts
  'games/test_draughts.c',
  'games/test_draughts_generator.c',
  'games/test_draughts_options.c',

  # reversi
  'games/test_reversi.c',

  # drop and rows
  'games/test_rows.c',

  # placing and taking
  'games/test_placing.c',
  'games/test_placing_proofs.c',

  # blocking and capturing
  'games/test_blocking.c',
  'games/test_blocking_wolf.c',

  # races and puzzles
  'games/test_puzzles.c',
  'games/test_races.c',
  'games/test_races_theory.c',

  # search
  'search/test_analysis.c',
  'search/test_real_play.c',
  'search/test_search.c',
  'search/test_search_play.c',
  'search/test_search_proofs.c',
  'search/test_selective_endgame.c',
  'search/test_signature.c',

  # solve
  'solve/test_solve_bitwise.c',
  'solve/test_solve_limits.c',
  'solve/test_solve_mazes.c',
  'solve/test_solve_store.c',
  'solve/test_solve_values.c',
  'solve/test_tablebase_play.c',
  'solve/test_tablebase_values.c',

  # formats
  'formats/test_public_records.c',
  'formats/test_reading.c',
  'formats/test_variations.c',
  'formats/test_writing.c',

  # batches
  'learn/test_batch.c',
  'learn/test_book.c',
  'learn/test_planes.c',
  'learn/test_training.c',
  'learn/test_tree_search.c',
]

# Suites that look inside, and link the static library.
inner_suites = [
  'search/test_timer.c',
  'core/test_symmetry.c',
  'games/test_drop.c',
  'games/test_rows_theory.c',
  'games/test_reversi_knowledge.c',
  'games/test_placing_theory.c',
  'games/test_blocking_theory.c',
  'games/test_capturing_theory.c',
  'games/test_layouts.c',
  'knowledge/test_network.c',
  'solve/test_tablebase_files.c',
]

# Files that a suite needs beside its own, by the suite's name.
extra_sources = {
  'test_plugin': files('core/counters.c'),
  'test_start': files('core/counters.c'),
  'test_training': files('core/counters.c'),
  'test_public_records': files('formats/samples.c'),
  'test_reading': files('formats/samples.c'),
  'test_variations': files('formats/samples.c'),
  'test_writing': files('formats/samples.c'),
  'test_solve_mazes': files('solve/maze.c'),
  'test_tablebase_values': files('solve/maze.c'),
}

# C programs for the benchmarks in bench/.
bench_programs = [
  'bench/load.c',
  'bench/solve_connect_four.c',
  'bench/solve_positions.c',
]

subdir('support')

# The other suites play games of their own choice, which -Dgames may have left out.
if is_subset
  suites = ['games/test_conformance.c', 'games/test_reference.c']
  inner_suites = []
  test('other_suites', skip, args: 'they need every game')
endif

games_and_families = []
foreach id : built_games
  games_and_families += id + ':' + game_table[id][0]
endforeach
extra_args = {'test_conformance': '-DBUILT_GAMES="@0@"'.format(' '.join(games_and_families))}
test_env = is_subset ? {'FLEX_GAMES': ','.join(built_games)} : {}

static_libflex = get_option('default_library') == 'both' ? libflex.get_static_lib() : libflex
foreach source : suites + inner_suites
  name = fs.stem(source)
  inner = source in inner_suites
  if inner and get_option('default_library') == 'shared'
    test(name, skip, args: 'it needs the static library')
    continue
  endif
  program = executable(
    name, source, extra_sources.get(name, []),
    c_args: [test_args, extra_args.get(name, [])],
    include_directories: test_includes,
    link_with: [support, inner ? static_libflex : libflex],
    dependencies: [check_dep, json_dep, library_deps],
  )
  test(name, program, depends: loaded_by_tests, env: test_env, timeout: 900, verbose: true)
endforeach
if is_subset
  subdir_done()
endif

foreach source : bench_programs
  executable(fs.stem(source), source, dependencies: libflex_dep)
endforeach

subdir('compat')
subdir('flexplay')
subdir('fuzz')
subdir('safety')
