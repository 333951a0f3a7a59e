# Builds the plug-ins on their own, against installed headers: meson setup build && ninja -C build
project('plug-ins', 'c', default_options: ['c_std=c11', 'buildtype=release'])

# A plug-in never links libflex.
headers = dependency('libflex').partial_dependency(compile_args: true, includes: true)
foreach id : ['ataxx', 'breakthrough', 'domineering', 'hex']
  shared_module(id, id + '.c', name_prefix: '', dependencies: headers,
                gnu_symbol_visibility: 'hidden')
endforeach
