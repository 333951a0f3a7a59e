pytest = find_program('pytest-3', 'pytest', required: false)
if is_variable('flexplay') and pytest.found() and not meson.is_cross_build()
  test(
    'test_flexplay', pytest,
    args: ['-q', '-p', 'no:cacheprovider', meson.current_source_dir()],
    env: {'LC_ALL': 'C', 'FLEXPLAY': flexplay.full_path(), 'EXAMPLE_PLUGIN': example_plugin.full_path()},
    depends: [flexplay, example_plugin, catalogues],
    timeout: 900,
    verbose: true,
  )
else
  test('test_flexplay', skip, args: 'it needs flexplay and pytest')
endif
