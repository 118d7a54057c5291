sources = files('table.cpp', 'toml.cpp', 'yaml.cpp')
dependency('yaml-cpp')
uses = [layers['os'], layers['text'], declare_dependency(link_args: '-lyaml-cpp')]
