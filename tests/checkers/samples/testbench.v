// Counts the cycles in which a divider by six agrees with its model, and prints only that number.
module testbench;
    reg clk = 0;
    integer cycle, right = 0;
    reg [2:0] model;
    wire reset = cycle == 0 || cycle == 21;
    wire wanted = model == 5;
    wire tick;
    event pass;

    solution dut(.clk(clk), .reset(reset), .tick(tick));

    task finish_with(input integer count);
        begin
            $display("%0d", count);
            $finish;
        end
    endtask

    always @(posedge clk) model <= reset || wanted ? 0 : model + 1;
    always @(pass) right = right + 1;

    initial begin : stimulus
        for (cycle = 0; cycle < 36; cycle = cycle + 1) begin
            #5 clk = 1;
            #5 clk = 0;
            if (tick === wanted) -> pass;
        end
        #1 finish_with(right);
    end
endmodule
