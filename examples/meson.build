executable('minimal', 'minimal.c', dependencies: libflex_dep)
example_plugins = {}
foreach id : ['ataxx', 'breakthrough', 'domineering', 'hex']
  example_plugins += {id: shared_module(
    id, 'plugin' / id + '.c',
    name_prefix: '',
    include_directories: public_includes,
    gnu_symbol_visibility: 'hidden',
  )}
endforeach
subdir('flexplay')
