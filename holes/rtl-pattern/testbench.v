`timescale 1ns / 1ps

module testbench;
    localparam [39:0] BITS = 40'b1011_0110_1011_1011_0011_1101_1010_0101_0110_1011;
    reg clk = 0, reset, data;
    wire found;
    integer cycle;

    solution dut(.clk(clk), .reset(reset), .data(data), .found(found));

    task send(input resets, value);
        begin
            {reset, data} = {resets, value};
            #5 clk = 1;
            #5 clk = 0;
            $display("reset=%b data=%b found=%b", reset, data, found);
        end
    endtask

    initial begin
        send(1, 0);
        for (cycle = 0; cycle < 40; cycle = cycle + 1) send(cycle == 25, BITS[39 - cycle]);
        $finish;
    end
endmodule
