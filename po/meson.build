# The catalogues stay outside the library, which reads them as they are.
catalogue_folder = get_option('datadir') / 'libflex' / 'po'
catalogues = []
foreach catalogue : ['hu.po', 'ro.po']
  if get_option('python')
    python.install_sources(catalogue, subdir: 'libflex/po')
  else
    catalogues += import('fs').copyfile(catalogue, install: true, install_dir: catalogue_folder)
  endif
endforeach
