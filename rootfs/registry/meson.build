# Only bunker-pull links this: loading libcurl takes longer than a whole sandbox launch.
sources = files('challenge.cpp', 'client.cpp', 'http.cpp', 'login.cpp', 'pull.cpp', 'schema1.cpp')
uses = [layers['rootfs'], dependency('libcurl', version: '>=7.85')]
