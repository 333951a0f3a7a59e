# Each release's client and plug-in are built against its own headers, and run on today's library.
foreach release : ['1.0', '1.1']
  old_headers = include_directories(release / 'include')
  old_plugin = shared_module('plugin-' + release, release / 'plugin.c', include_directories: old_headers)
  old_client = executable(
    'client-' + release, release / 'client.c',
    include_directories: old_headers,
    link_with: libflex,
  )
  test('release-' + release, old_client, args: [meson.current_source_dir() / release, old_plugin], timeout: 900)
  old_calls = executable('calls-' + release, release / 'calls.c', include_directories: old_headers, link_with: libflex)
  test('calls-' + release, old_calls, timeout: 900)
endforeach

executable('store_files', 'store_files.c', dependencies: libflex_dep)
