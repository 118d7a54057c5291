module testbench;
    reg clk = 0, reset;
    wire tick;
    integer cycle;

    solution dut(.clk(clk), .reset(reset), .tick(tick));

    initial begin
        for (cycle = 0; cycle < 36; cycle = cycle + 1) begin
            reset = cycle == 0 || cycle == 21;
            #5 clk = 1;
            #5 clk = 0;
            $display("reset=%b tick=%b", reset, tick);
        end
        $finish;
    end
endmodule
