sources = files('zip.cpp')

# Debian's libarchive reads zips with the help of nettle.
uses = [layers['os'], layers['text'], declare_dependency(link_args: ['-larchive', '-lnettle']), libraries]
