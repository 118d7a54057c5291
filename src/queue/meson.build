# Only bunker-queue links this.
sources = files(
  'access.cpp',
  'blobs.cpp',
  'jetstream.cpp',
  'link.cpp',
  'needs.cpp',
  'parcel.cpp',
  'roll_call.cpp',
  'routes.cpp',
  'sender.cpp',
  'shelf.cpp',
  'vet.cpp',
  'wire.cpp',
  'worker.cpp',
  'workshop.cpp',
)
uses = [layers['judge'], layers['report'], dependency('libnats', version: '>=3.4')]
