# The plug-in asks for its helper as beside.dll, a name that only the test's copy has, so that it
# cannot be found along the PATH.
helper = shared_library('helper', '../../core/other_library.c', vs_module_defs: 'helper.def')
needy_plugin = shared_module(
  'needy', '../../../examples/plugin/domineering.c', 'needs_helper.c',
  include_directories: public_includes,
  link_with: helper,
)

test(
  'test_windows_paths',
  executable(
    'test_windows_paths', 'test_windows_paths.c',
    c_args: [
      '-DHELPER="@0@"'.format(helper.full_path()),
      '-DNEEDY_PLUGIN="@0@"'.format(needy_plugin.full_path()),
    ],
    include_directories: test_includes,
    link_with: [support, libflex],
    dependencies: check_dep,
  ),
  depends: needy_plugin,
  timeout: 900,
  verbose: true,
)
