# The root for the language verilog, on a host without Icarus Verilog and Yosys. docs/verilog.md has the commands.
FROM docker.io/library/debian:12-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends iverilog yosys python3 \
    && rm -rf /var/lib/apt/lists/*
