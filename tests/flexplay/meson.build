pytest = find_program('pytest-3', 'pytest', required: false)
if is_variable('flexplay') and pytest.found() and not meson.is_cross_build()
  plugins = []
  foreach _, plugin : example_plugins
    plugins += plugin
  endforeach
  test(
    'test_flexplay', pytest,
    args: ['-q', '-p', 'no:cacheprovider', meson.current_source_dir()],
    env: {'LC_ALL': 'C', 'FLEXPLAY': flexplay.full_path(), 'EXAMPLE_PLUGIN': example_plugins['domineering'].full_path()},
    depends: [flexplay, plugins, catalogues],
    timeout: 900,
    verbose: true,
  )
else
  test('test_flexplay', skip, args: 'it needs flexplay and pytest')
endif
