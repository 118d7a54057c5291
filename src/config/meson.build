sources = files('builder.cpp', 'json.cpp', 'table.cpp', 'toml.cpp', 'unseen.cpp', 'yaml.cpp')
uses = [layers['os'], layers['text'], cpp.find_library('yaml-cpp', static: link_static)]
