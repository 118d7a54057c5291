sources = files('utf8_names.cpp', 'zip.cpp')

# Debian's libarchive reads zips with the help of nettle.
uses = [layers['os'], layers['text'], libraries, cpp.find_library('nettle', static: link_static)]
