fs = import('fs')
test_includes = [include_directories('..'), private_includes]

loaded_by_tests = [
  shared_module('domineering', '../../examples/plugin/domineering.c', include_directories: public_includes),
  shared_module('other', '../core/other_library.c'),
]
test_args = [
  '-DTESTS_DIR="@0@"'.format(meson.project_source_root() / 'tests'),
  '-DEXAMPLE_PLUGIN="@0@"'.format(loaded_by_tests[0].full_path()),
  '-DOTHER_LIBRARY="@0@"'.format(loaded_by_tests[1].full_path()),
]

support = static_library(
  'support', 'main.c', 'support.c',
  c_args: test_args,
  include_directories: test_includes,
  dependencies: check_dep,
)

skip = executable('skip', 'skip.c')
