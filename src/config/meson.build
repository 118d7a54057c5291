sources = files('table.cpp', 'toml.cpp', 'yaml.cpp')
uses = [layers['os'], layers['text'], cpp.find_library('yaml-cpp', static: link_static)]
