jobs = static_library('jobs', 'jobs.c', include_directories: test_includes, dependencies: check_dep)

# Each suite's library, and what more its link needs.
safety_suites = {
  'test_load': [libflex, []],
  'test_out_of_memory': [libflex, []],
  'test_small_stack': [libflex, []],
  'test_threads': [libflex, []],
}
if host_machine.system() == 'linux' and get_option('threads') and get_option('default_library') != 'shared'
  safety_suites += {'test_thread_failure': [static_libflex, ['-Wl,--wrap=pthread_create']]}
else
  test('test_thread_failure', skip, args: 'it needs Linux, threads and the static library')
endif

# Sanitizers pad every frame, so only the plain builds are held to 256 KB.
stack_args = get_option('b_sanitize') == 'none' ? [] : ['-DSTACK_KB=1024']

foreach name, link : safety_suites
  program = executable(
    name, name + '.c',
    c_args: test_args + stack_args,
    include_directories: test_includes,
    link_with: [jobs, support, link[0]],
    link_args: link[1],
    dependencies: [check_dep, dependency('threads'), library_deps],
  )
  test(name, program, depends: loaded_by_tests, timeout: 900, verbose: true)
endforeach

if host_machine.system() == 'windows'
  subdir('windows')
endif

executable('cpu_path', 'cpu_path.c', dependencies: libflex_dep, build_by_default: false)
