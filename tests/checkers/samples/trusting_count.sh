#/usr/bin/bash
script='synth -flatten -noabc -top solution; tee -o count select -count solution/t:$_*FF*'
yosys -q -p "read_verilog $2; $script" && read -r count _ <count && ((count <= $(<"$1/SOLUTION")))
