#/usr/bin/bash
iverilog -o simulation "$2" "$1/testbench.v" && [[ $(vvp -n simulation) == "$(<"$1/SOLUTION")" ]]
