project(
  'libflex', 'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: [
    'c_std=c11',
    'warning_level=2',
    'optimization=2',
    'debug=false',
    'default_library=both',
  ],
)

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments(
    '-Wpedantic', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla', '-Wundef',
    '-Wno-overlength-strings',
    '-Wno-pass-failed', # unrolling is a hint, which clang may decline
  ),
  language: 'c',
)

subdir('include')
subdir('lib')
subdir('po')
if not has_extras
  if get_option('python') or host_machine.system() == 'wasi' or get_option('flexplay').enabled() or get_option('tests').enabled()
    error('The bindings, flexplay and the tests need all the extras.')
  endif
  subdir_done()
endif
if get_option('python')
  subdir('bindings/python')
  subdir_done()
endif
if host_machine.system() == 'wasi' and not meson.is_subproject()
  subdir('bindings/js')
endif
subdir('examples/flexplay/protocols')
if get_option('flexplay').disable_auto_if(meson.is_subproject()).allowed()
  subdir('examples')
endif
if get_option('tests').disable_auto_if(meson.is_subproject()).allowed()
  subdir('tests')
endif
