sources = files('base64.cpp', 'names.cpp', 'saved.cpp', 'unicode.cpp', 'units.cpp')
uses = [layers['os'], declare_dependency(link_args: '-lcrypto')]
