# The engine's end of the protocols. It needs no other library, and the fuzzers use it too.
engine_sources = files(
  '../progress.c',
  'channel.c',
  'gtp.c',
  'hub.c',
  'nboard.c',
  'notation.c',
  'options.c',
  'session.c',
  'ugi.c',
)
